"""The Python that goes into the page, compiled: a browser would take seconds to do that."""

import json
import re
import tempfile
import zipfile
from importlib.metadata import Distribution, distribution
from pathlib import Path

from katabox.files.writing import write_whole

from .tools import MODULES, WEB, cache_path, cached, run

Files = dict[str, bytes]

PYODIDE = MODULES / "pyodide"
COMPILE = WEB / "building" / "compile.mjs"
SNAPSHOT = WEB / "building" / "snapshot.mjs"
LIB, STDLIB, PACKAGES = "/lib", "python3.14", "packages"
FOR_SANDBOXES = ("pytest", "pluggy", "iniconfig", "packaging", "pygments")
FOR_THE_JUDGE = ("jinja2", "markupsafe", "markdown-it-py", "mdurl", "charset-normalizer")
# Nothing in a page can use these: consoles, networks, packaging, colours for other languages,
# Python's slower copies of its C modules, and native code, which charset_normalizer has only as
# a faster copy of its own Python.
UNUSED = re.compile(
    r"(wsgiref|xmlrpc|__phello__)/|.*\.(pyi|so|pyd|c|typed|pyc)$"
    r"|_pyrepl/(?!(__init__|pager|trace|types|utils)\.py)"  # doctest and pydoc import those.
    r"|(_pyio|_pydatetime|_pydecimal|ftplib|imaplib|mailbox|poplib|smtplib)\.py"
    r"|packaging/(?!__init__|version|_structures)"
    r"|pygments/(lexers/(?!__init__|_mapping|python|diff)|styles/(?!__init__|_mapping|default))"
    r"|pygments/(formatters/(?!__init__|_mapping|terminal)|cmdline|sphinxext)"
    r"|charset_normalizer/(cli/|__main__)|[^/]*\.dist-info/|\.\./"
)
NOT_IN_A_PAGE = re.compile(r"katabox/((cli|example-pack|runners/native)/|katas/\w+/command\.py)")
# A sandbox is given only these files of katabox, so it has no solution to read.
IN_A_SANDBOX = re.compile(r"katabox/(sandbox/|protocol/|packs/(__init__|pack|lesson)\.py|\w+\.py)")
# A kata's files are read as text, even those that are also imported.
ALSO_AS_TEXT = re.compile(r".*/(solution\.py|exercise\.py|protocol/program\.py|start/.*)")


def compiler() -> bytes:
    """Return all that decides what bytecode a source gives."""
    return (PYODIDE / "package.json").read_bytes() + COMPILE.read_bytes()


def compiled(files: Files, folder: str) -> Files:
    """Return the files in the folder, with each module as bytecode. Only changes are compiled."""
    version = compiler()
    sources = {
        name: f"{LIB}/{folder}/{name}\n".encode() + content
        for name, content in files.items()
        if name.endswith(".py") and "/start/" not in name
    }
    kept = {name: cache_path(version, source) for name, source in sources.items()}
    if missing := [name for name, path in kept.items() if not path.exists()]:
        with tempfile.TemporaryDirectory() as scratch:
            for number, name in enumerate(missing):
                Path(scratch, f"{number}.py").write_bytes(sources[name])
            run("node", COMPILE, scratch)
            for number, name in enumerate(missing):
                write_whole(kept[name], Path(scratch, f"{number}.pyc").read_bytes())
    as_text = {name for name in files if name not in sources or ALSO_AS_TEXT.fullmatch(name)}
    # With its source beside it, Python would ignore the bytecode.
    return {f"{folder}/{name}": files[name] for name in as_text} | {
        f"{folder}/{name}c": path.read_bytes() for name, path in kept.items() if name not in as_text
    }


def stdlib() -> Files:
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as source:
        names = [name for name in source.namelist() if not UNUSED.match(name)]
        return {name: source.read(name) for name in names if name.endswith(".py")}


def files_of(package: Distribution) -> Files:
    paths = (path for path in package.files or () if not UNUSED.match(path.as_posix()))
    return {path.as_posix(): path.read_binary() for path in paths}


def archives(katabox: Files) -> Files:
    """Return the snapshot, and the files of every worker, of only sandboxes and of the judge."""
    own = {f"katabox/{name}": content for name, content in katabox.items()}
    own = {name: content for name, content in own.items() if not NOT_IN_A_PAGE.match(name)}
    groups = {
        "shared": {name: own[name] for name in own if IN_A_SANDBOX.match(name)},
        "pytest": {},
        "trusted": {name: own[name] for name in own if not IN_A_SANDBOX.match(name)},
    }
    for group, packages in {"pytest": FOR_SANDBOXES, "trusted": FOR_THE_JUDGE}.items():
        for package in packages:
            groups[group] |= files_of(distribution(package))
    ready = {group: compiled(files, PACKAGES) for group, files in groups.items()}
    ready["shared"] |= compiled(stdlib(), STDLIB)
    memory, loaded = snapshot(ready["shared"] | ready["pytest"])
    # The page has no room for a module twice: once in the snapshot, and once as a file.
    return {"snapshot": memory} | {
        group: archive({name: files[name] for name in files if f"{LIB}/{name}" not in loaded})
        for group, files in ready.items()
    }


def snapshot(files: Files) -> tuple[bytes, set[str]]:
    """Return the memory of a sandbox that has just started, and the bytecode files that it read."""
    given = archive(files)

    def make() -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "archive").write_bytes(given)
            run("node", SNAPSHOT, scratch)
            return Path(scratch, "snapshot").read_bytes()

    scripts = SNAPSHOT.read_bytes(), (WEB / "src" / "worker" / "layout.mjs").read_bytes()
    loaded, _, memory = cached(make, compiler(), *scripts, given).partition(b"\n")
    return memory, {name for name in json.loads(loaded) if name.endswith(".pyc")}


def archive(files: Files) -> bytes:
    """web/src/worker/layout.mjs reads this: a line of names and sizes, and then the files."""
    names = sorted(files)
    sizes = json.dumps({name: len(files[name]) for name in names})
    return b"".join([sizes.encode(), b"\n", *(files[name] for name in names)])
