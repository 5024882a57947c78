// Compiles Python files with the Python that will run them.
// Its argument is a folder. Each NAME.py there has its path in the page as its first line.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
for file in Path("/sources").glob("*.py"):
    path, _, source = file.read_bytes().partition(b"\\n")
    # Python's own docstrings would take a megabyte of the page. Pyodide's are used as it starts.
    level = 2 if b".zip/" in path and b"pyodide" not in path else 0
    code = compile(source, path.decode(), "exec", dont_inherit=True, optimize=level)
    file.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
`);
