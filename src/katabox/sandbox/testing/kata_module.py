"""The place where a round's solution goes in: the end of the learner's module, however it is run.

`prepared` ends each module with a call to `LOADED`. Every way of running the kata's file gets that
compiled form: `import` and `reload` through our loader, and `runpy`, `importlib` and the rest
through `compile` or `exec`.
"""

import builtins
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from katabox.packs.lesson import compiled
from katabox.protocol.requests import RunTests, TestsBench
from katabox.protocol.script import script_module
from katabox.sandbox.loader import LearnersFiles

from .assertions import LOADED, prepared_module
from .recorder import Recorder
from .scripts import DirectRuns
from .substitution import Substitution
from .twins import Twins

ONLY_PARSING = 0x400  # `ast.PyCF_ONLY_AST`


class KataModule:
    def __init__(
        self, bench: TestsBench, files: LearnersFiles, recorder: Recorder, twins: Twins
    ) -> None:
        self.bench, self.files, self.recorder, self.twins = bench, files, recorder, twins
        self.lesson, self.file = recorder.lesson, recorder.lesson.code_file
        self.has_code = True
        setattr(builtins, LOADED, self.fit)
        intercept(bench.files.get(self.file, b""), lambda: files.compiled(self.file))

    def begin(self, task: RunTests) -> None:
        """Do the kata's own part of a round's start."""
        self.task = task
        self.twins.begin(task)
        if not hasattr(self.recorder, "reference"):
            self.recorder.reference = self.katas_own(None)
        self.solution = None if task.on_learner else self.katas_own(task.mistake)

    def katas_own(self, mistake: str | None) -> ModuleType:
        """A solution shares a supplied module with the tests, unless the learner has broken it."""
        files = self.files
        with suppress(Exception):
            return self.lesson.module(mistake)
        files.forget()
        usual = files.files, files.code
        files.files, files.code = {**files.files, **self.lesson.given_files}, {}
        try:
            return self.lesson.module(mistake)
        finally:
            files.files, files.code = usual
            files.forget()

    def load(self, has_code: bool) -> None:
        """Without code, the learner's file counts as empty."""
        if has_code != self.has_code or self.lesson.is_program:
            self.files.code.pop(self.file, None)
        if not has_code:
            self.files.code[self.file] = prepared_module(self.file, b"", self.files.path(self.file))
        self.has_code = has_code
        if self.lesson.is_program:
            self.load_script()
        else:
            self.files.load(self.file)

    def load_script(self) -> None:
        """A script is replaced whole, and tests meet it through `program.run`."""
        if not self.task.on_learner:
            self.files.code[self.file] = compiled(self.lesson.source(self.task.mistake), "solution")
        script, direct = self.files.compiled(self.file), DirectRuns(self.recorder)
        module: ModuleType = script_module(script, self.lesson.ignore)
        sys.modules[module.__name__] = self.files.loaded[module.__name__] = module
        vars(self.solution or module).update(run=direct.answering((self.solution or module).run))
        self.substitute(vars(module))
        self.files.code[self.file] = direct.stand_in(script, module.run)

    def fit(self, file: str, namespace: dict[str, Any]) -> None:
        if file == self.file and not self.lesson.is_program:
            self.substitute(namespace)
        self.twins.watch(namespace)

    def substitute(self, namespace: dict[str, Any]) -> None:
        if self.task.on_learner:
            self.recorder.watch_learner(namespace)
            return
        # A substitution changes the solution's classes, so a reload needs a new copy.
        solution, self.solution = self.solution or self.katas_own(self.task.mistake), None
        Substitution(self.recorder, solution, namespace, self.files.loaded).install()
        self.twins.kata = namespace
        for name in self.bench.imported:
            namespace.setdefault(name, Unwritten(name, (Exception,), {}))


def intercept(source: bytes, code: Callable[[], CodeType]) -> None:
    """Make Python use `code` whenever it is given this source to compile or to run."""
    words = source.decode("utf-8-sig", "replace").split()
    usual_compile: Any = compile
    usual_exec: Any = exec

    def is_the_source(text: object) -> bool:
        text = text.decode("utf-8-sig", "replace") if isinstance(text, bytes) else text
        return isinstance(text, str) and bool(words) and text.lstrip("\ufeff").split() == words

    def compiling(source: Any, filename: Any, mode: str, flags: int = 0, *a: Any, **k: Any) -> Any:
        if not flags & ONLY_PARSING and is_the_source(source):
            return code()
        return usual_compile(source, filename, mode, flags, *a, **k)

    def executing(source: Any, /, globals: Any = None, locals: Any = None, **k: Any) -> None:
        if globals is None:
            caller = sys._getframe(1)
            globals, locals = caller.f_globals, caller.f_locals if locals is None else locals
        usual_exec(code() if is_the_source(source) else source, globals, locals, **k)

    vars(builtins).update(compile=compiling, exec=executing)
    sys.dont_write_bytecode = True  # It would carry one round's code into the next.


class Unwritten(type):
    """Stands in for a helper that a test imports, so that the file's other tests still run."""

    def __call__(cls, *arguments: object, **keywords: object) -> None:
        raise NotImplementedError(cls.__name__)

    def __getattr__(cls, name: str) -> None:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        raise NotImplementedError(cls.__name__)
