"""Running a case a line at a time, on any solution."""

import builtins
import marshal
import re
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.program import TooLittleInputError, TooMuchInputError
from katabox.protocol.requests import CaseTerms
from katabox.protocol.script import printed_with, printing
from katabox.protocol.values import (
    NOT_PLAIN,
    SIMPLE,
    is_error_class,
    plain,
    promised_classes,
    shown,
)

CALL = re.compile(r".*\)\s*(#.*)?", re.DOTALL)
MAKES_A_COLLECTION = re.compile(
    r"(?<![\w)\]])\[|\{|=\s*(list|dict|set|sorted)\(|\((list|dict|set)\("
)
MUTABLE = (list, dict, set)
GIVEN = "__given__"
INPUT_ERRORS = (TooMuchInputError, TooLittleInputError)


COMPILED: dict[tuple[str, bool], tuple[CodeType, bool]] = {}


def silence_prompts() -> None:
    """A prompt is not printing, even where a case has put text behind `sys.stdin` itself."""
    usual = builtins.input
    builtins.input = lambda prompt="", /: usual()


def compiled_line(line: str, watches_arguments: bool) -> tuple[CodeType, bool]:
    """Return the line's code, and whether it is an expression."""

    def compiled(mode: str) -> CodeType:
        source = with_watched_arguments(line, mode) if watches_arguments else line
        code: CodeType = compile(source, "<case>", mode)
        return code

    try:
        found = compiled("eval"), True
    except SyntaxError:
        found = compiled("exec"), False
    COMPILED[line, watches_arguments] = found
    return found


def compiled_cases() -> str:
    """Compiling takes longer than running, so the key carries it to each later sandbox."""
    return f"{sys.version}:{b2a_base64(marshal.dumps(COMPILED)).decode()}"


def use_compiled_cases(text: str) -> None:
    version, _, code = text.rpartition(":")
    if version == sys.version:
        COMPILED.update(marshal.loads(a2b_base64(code)))


def with_watched_arguments(line: str, mode: str) -> Any:
    """A class cannot be wrapped as a function can, so the case itself hands over what it passes."""
    import ast

    def watched(argument: ast.expr) -> ast.expr:
        if isinstance(argument, ast.Constant | ast.Starred):
            return argument
        given = ast.copy_location(ast.Name(GIVEN, ast.Load()), argument)
        return ast.copy_location(ast.Call(given, [argument], []), argument)

    tree = ast.parse(line, mode=mode)
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        call.args = list(map(watched, call.args))
        for keyword in call.keywords:
            keyword.value = watched(keyword.value)
    return tree


class Implementation:
    """The kata's names, as one solution defines them."""

    def __init__(
        self,
        module: object,
        names: Sequence[str],
        terms: CaseTerms = CaseTerms(),  # noqa: B008  It is a tuple.
        passes_up: tuple[type[BaseException], ...] = (),
        describe: Callable[[Exception], ErrorInfo | None] = lambda error: None,
    ) -> None:
        self.defined = {name: getattr(module, name) for name in names if hasattr(module, name)}
        self.passes_up, self.describe = passes_up, describe
        self.arguments: list[tuple[object, str]] = []
        self.is_strict = terms.is_strict
        self.has_classes = terms.is_strict and any(
            isinstance(value, type) and not is_error_class(value) for value in self.defined.values()
        )
        self.namespace: dict[str, Any] = {
            GIVEN: self.given,
            "printed": printed_with(terms.ignore),
        }
        for name, value in self.defined.items():
            answering = printing(value, terms.ignore) if name in terms.prints else value
            self.namespace[name] = self.watching(answering) if terms.is_strict else answering
        if terms.is_program:
            self.defined |= {kind.__name__: kind for kind in INPUT_ERRORS}

    def given(self, value: object) -> object:
        if isinstance(value, MUTABLE):
            self.arguments.append((value, repr(value)))
        return value

    def watching(self, function: Any) -> Any:
        if not callable(function) or isinstance(function, type):
            return function

        def watched(*arguments: object, **keywords: object) -> object:
            for value in (*arguments, *keywords.values()) if keywords else arguments:
                if isinstance(value, MUTABLE):
                    self.given(value)
            return function(*arguments, **keywords)

        return watched

    def run(self, case: str) -> list[Seen]:
        watches = self.has_classes and bool(MAKES_A_COLLECTION.search(case))
        return self.run_lines(lines_of(case), watches)

    def run_lines(self, lines: Sequence[str], watches: bool = False) -> list[Seen]:
        namespace = dict(self.namespace)
        self.arguments = []
        seen: list[Seen] = []
        for line in lines:
            is_last = len(seen) == len(lines) - 1
            seen.append(self.observe(line, namespace, watches and "(" in line, is_last))
        return seen

    def observe(self, line: str, namespace: dict[str, Any], watches: bool, is_last: bool) -> Seen:
        code, is_expression = COMPILED.get((line, watches)) or compiled_line(line, watches)
        try:
            value = eval(code, namespace)
        except self.passes_up:
            raise
        except Exception as error:
            raised = tuple(promised_classes(error, self.defined))
            return Seen(NOT_PLAIN, "", raised, self.describe(error), self.changed_argument())
        changed = self.changed_argument() if self.arguments else None
        # A call that sets the scene, like recent.add("a"), may return what it likes.
        if not is_expression or (value is None and not is_last and CALL.fullmatch(line)):
            return Seen(NOT_PLAIN, "None", changed=changed)
        if type(value) in SIMPLE:
            return Seen(value, None, (), None, changed)
        kind = type(value)
        is_numpys = kind.__module__ == "numpy" and hasattr(value, "tolist")
        copy = plain(value.tolist() if is_numpys and not self.is_strict else value)
        if type(copy) is kind:
            return Seen(copy, changed=changed)
        named = f"{kind.__module__}.{kind.__name__}" if is_numpys else kind.__name__
        return Seen(copy, shown(value), changed=changed, kind=named if copy is NOT_PLAIN else "")

    def changed_argument(self) -> tuple[str, str] | None:
        for value, before in self.arguments:
            if repr(value) != before:
                return before, shown(value)
        return None
