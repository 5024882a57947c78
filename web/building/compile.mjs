// Compiles Python files with the Python that will run them.
// Its argument is a folder. Each NAME.py there has its path in the page as its first line.
import { loadPyodide } from "pyodide";

// Columns in tracebacks would take an eighth of the bytecode. A learner's files still have them.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
pyodide.runPython(`
import ast, marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef

def empty_docstrings(node):
    """They would take over a megabyte of the page. Python's -OO would take asserts with them."""
    if ast.get_docstring(node, clean=False):
        node.body[0].value.value = ""
    for child in node.body:
        if isinstance(child, DOCUMENTED):
            empty_docstrings(child)

for file in Path("/sources").glob("*.py"):
    path, _, source = file.read_bytes().partition(b"\\n")
    tree = ast.parse(source)
    if b"pyodide/" not in path:  # Pyodide reads its own as it starts.
        empty_docstrings(tree)
    code = compile(tree, path.decode(), "exec", dont_inherit=True)
    file.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
`);
