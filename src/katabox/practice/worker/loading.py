"""Importing the learner's files afresh, from a scratch copy and never from stale bytecode."""

import ast
import sys
from collections.abc import Mapping
from functools import cache
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from katabox.protocol.work import is_test_file

from .assertions import prepared

LEARNERS_FOLDER = "work"


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compiled(self.path)


@cache
def compiled(path: str) -> CodeType:
    source: Any = Path(path).read_bytes()
    if is_test_file(Path(path).name):
        source = prepared(ast.parse(source, path))
    code: CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


class NoKatabox:
    """Importing the reference solution is no way to pass."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.startswith(("katabox.katas", "katabox.ladder")):
            raise ImportError("a kata may not import katabox")


class LearnersFiles:
    def __init__(self, files: Mapping[str, str]) -> None:
        self.folder = Path.cwd() / LEARNERS_FOLDER
        self.folder.mkdir()
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content.encode("latin-1"))
        self.test_files = [name for name in files if is_test_file(name)]
        parts = {part for name in files for part in Path(name).with_suffix("").parts}
        self.module_names = parts - set(sys.modules)
        folders = {self.folder, *((self.folder / name).parent for name in self.test_files)}
        sys.path[:0] = sorted(map(str, folders))
        sys.path_hooks.insert(0, self.finder)
        sys.meta_path.insert(0, NoKatabox())

    def finder(self, path: str) -> FileFinder:
        if not Path(path).is_relative_to(self.folder):
            raise ImportError(path)
        return FileFinder(path, (Loader, [".py"]))

    def loaded(self) -> list[str]:
        return [name for name in sys.modules if name.partition(".")[0] in self.module_names]

    def forget(self) -> None:
        for name in self.loaded():
            del sys.modules[name]
