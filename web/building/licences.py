"""The licence of everything that is in the page."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from .archives import FOR_SANDBOXES, FOR_THE_JUDGE, PYODIDE
from .tools import MODULES, WEB

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)[\w.-]*", re.IGNORECASE)
NOT_BUNDLED = ("pyodide", "ws", "@types/emscripten")
PYODIDE_NOTICE = """\
Pyodide is included unmodified, under the Mozilla Public License 2.0, which follows.
Its source is at https://github.com/pyodide/pyodide (tag {version}). It is CPython, compiled by
Emscripten (MIT) with musl (MIT) and the libraries that CPython's modules use. Their notices
are at https://docs.python.org/3/license.html and in Pyodide's source.
"""


def licences() -> str:
    rule = "=" * 79
    return "\n\n".join(f"{rule}\n{name}\n{rule}\n\n{text.strip()}" for name, text in notices())


def notices() -> Iterator[tuple[str, str]]:
    yield "katabox", text_of(WEB.parent / "LICENSE")
    words = WEB.parent / "src" / "katabox" / "ladder" / "data" / "SCOWL-NOTICE.txt"
    yield "SCOWL, the source of the word ladder's words", text_of(words)
    # Pyodide's package has neither its own licence nor Python's. These two have the same texts.
    version = json.loads(text_of(PYODIDE / "package.json"))["version"]
    mozillas = text_of(MODULES / "axe-core" / "LICENSE")
    yield f"Pyodide {version}", f"{PYODIDE_NOTICE.format(version=version)}\n{mozillas}"
    yield "Python", python_licence("typing-extensions")
    for package in (*FOR_SANDBOXES, *FOR_THE_JUDGE):
        yield f"{package} {distribution(package).version}", python_licence(package)
    for folder, locked in json.loads(text_of(WEB / "package-lock.json"))["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        if name and not locked.get("dev") and name not in NOT_BUNDLED:
            yield f"{name} {locked['version']}", licence_among(name, list((WEB / folder).iterdir()))


def python_licence(package: str) -> str:
    files = distribution(package).files or ()
    return licence_among(package, [Path(f.locate()) for f in files if ".dist-info" in f.parts[0]])


def licence_among(package: str, paths: list[Path]) -> str:
    if not (found := sorted(path for path in paths if LICENCE_FILE.fullmatch(path.name))):
        raise SystemExit(f"The page was not built, because {package} has no licence file.")
    return "\n\n".join(map(text_of, found))


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")
