"""Importing the learner's files afresh, from a scratch copy and never from stale bytecode."""

import builtins
import os
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from katabox.protocol.work import LEARNERS_FOLDER, is_taken, is_test_file, module_name

from .errors import DiskFullError, is_out_of_room

Compiler = Callable[[str, bytes, str], CodeType]
"""Takes a file's name within the work, its source, and its path."""

OWN = "own "  # Begins the hidden name of a learner's module whose name Python also has.


def as_written(_file: str, source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


class LearnersFiles:
    """Lays the files out, and is the finder and loader for the modules among them."""

    def __init__(self, files: Mapping[str, bytes], compiler: Compiler = as_written) -> None:
        self.files, self.compiler = files, compiler
        self.folder = os.path.join(os.getcwd(), LEARNERS_FOLDER)
        self.write_out()
        os.chdir(self.folder)
        self.code: dict[str, CodeType] = {}
        self.loaded: dict[str, ModuleType] = {}
        self.others = set(sys.modules)
        self.sources = importable(files)
        self.clashing = {name for name in self.sources if is_taken(name)}
        if self.clashing:
            self.let_own_names_win()
        sys.meta_path.insert(0, self)

    def path(self, file: str) -> str:
        return os.path.join(self.folder, *file.split("/"))

    def write_out(self) -> None:
        """Imports come from memory, so a name that this system refuses costs only that file."""
        os.mkdir(self.folder)
        for file, content in self.files.items():
            try:
                if "/" in file:
                    os.makedirs(os.path.dirname(self.path(file)), exist_ok=True)
                with open(self.path(file), "wb") as copy:
                    copy.write(content)
            except OSError as error:
                if is_out_of_room(error):
                    raise DiskFullError(f"{error.strerror}: {self.folder}") from None
            except ValueError:
                continue

    def let_own_names_win(self) -> None:
        """A helper named numbers.py hides Python's from the learner, and from nobody else."""
        usual: Any = builtins.__import__

        def importing(name: str, scope: Any = None, *rest: Any, **named: Any) -> Any:
            is_learners = str((scope or {}).get("__file__")).startswith(self.folder)
            is_hidden = is_learners and name.partition(".")[0] in self.clashing
            return usual(OWN * is_hidden + name, scope, *rest, **named)

        builtins.__import__ = importing  # type: ignore[assignment]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.startswith(("katabox.katas", "katabox.ladder")):
            raise ImportError("a kata may not import katabox")
        file = self.sources.get(name.removeprefix(OWN))
        if file is None or name.partition(".")[0] in self.clashing:
            return None
        return self.spec(name, file)

    def spec(self, name: str, file: str) -> ModuleSpec:
        is_package = file.endswith("__init__.py")
        loader: Any = self
        spec = ModuleSpec(name, loader, origin=self.path(file), loader_state=file)
        spec.submodule_search_locations = [] if is_package else None
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        file = module.__spec__.loader_state
        code = self.compiled(file)
        self.loaded[module.__name__] = module
        exec(code, vars(module))

    def compiled(self, file: str) -> CodeType:
        if file not in self.code:
            self.code[file] = self.compiler(file, self.files.get(file, b""), self.path(file))
        return self.code[file]

    def get_code(self, name: str) -> CodeType:
        """`runpy.run_module` asks for this."""
        return self.compiled(self.sources[name.removeprefix(OWN)])

    def load(self, file: str) -> ModuleType:
        """Import a file by its path, so that two of one name stay two."""
        name = module_name(file)
        name = OWN * is_taken(name.partition(".")[0]) + name
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            spec = module.__spec__ = self.spec(name, file)
            module.__file__, module.__package__ = spec.origin, spec.parent
            try:
                self.exec_module(module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def forget(self) -> None:
        """Also those that were imported in another way, as through a folder put on `sys.path`."""
        for name in sys.modules.keys() - self.others:
            path = getattr(sys.modules[name], "__file__", None)
            is_here = isinstance(path, str) and os.path.abspath(path).startswith(self.folder)
            if is_here or name in self.loaded:
                del sys.modules[name]
        self.loaded.clear()


def importable(files: Mapping[str, bytes]) -> dict[str, str]:
    """Return the file behind each name: from the top folder, else from one with tests in it."""
    folders = {file.rpartition("/")[0] + "/" for file in files if is_test_file(file)}
    sources: dict[str, str] = {}
    for folder in ["", *sorted(folders - {"/"})]:
        inside = [f for f in files if f.startswith(folder) and f.endswith(".py")]
        found = {module_name(file.removeprefix(folder)): file for file in inside}
        for name in list(found):
            while name := name.rpartition(".")[0]:  # A folder is a package, marked as one or not.
                found.setdefault(name, f"{folder}{name.replace('.', '/')}/__init__.py")
        sources = found | sources
    return sources
