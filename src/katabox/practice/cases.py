"""Running a case a line at a time, and comparing what two implementations did with it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import indent
from types import CodeType
from typing import Any

from katabox.practice.values import (
    NOT_PLAIN,
    is_error_class,
    plain,
    promised_classes,
    same_value,
    shown,
)

STATEMENT_START = re.compile(r"\n(?![\s)\]}]|except\b|else\b|elif\b|finally\b)")
CALL = re.compile(r".*\)\s*(#.*)?", re.DOTALL)


@dataclass(frozen=True)
class Seen:
    """What one line did."""

    value: Any = NOT_PLAIN
    text: str = ""
    error: Exception | None = None
    raised: Sequence[str] = ()  # The error's classes that a statement could name, nearest first.
    changed: tuple[str, str] | None = None  # An argument, before and after.

    def agrees_with(self, expected: "Seen") -> bool:
        if self.changed and not expected.changed:
            return False
        if expected.error or self.error:
            return bool(expected.error) and set(expected.raised) <= set(self.raised)
        return expected.value is NOT_PLAIN or same_value(expected.value, self.value)

    def __str__(self) -> str:
        return f"raises {self.raised[0]}" if self.error else self.text


@dataclass(frozen=True)
class Difference:
    """A case up to its first wrong line."""

    lines: Sequence[str]
    expected: Sequence[Seen]
    actual: Seen

    @property
    def example(self) -> str:
        return "\n".join([*self.set_up(), self.lines[-1]])

    def set_up(self) -> list[str]:
        earlier = zip(self.lines[:-1], self.expected, strict=False)
        return [expecting_error(line, seen) if seen.error else line for line, seen in earlier]

    def as_test(self) -> str:
        """Return the example as the body of a test."""
        line, expected = self.lines[-1], self.expected[-1]
        if self.actual.changed and (before := self.actual.changed[0]) in line:
            call = line.replace(before, "argument", 1)
            ending = f"argument = {before}\n{call}\nassert argument == {before}"
        elif expected.error:
            ending = expecting_error(line, expected)
        elif is_only_the_type(expected, self.actual) and expected.value == self.actual.value:
            kind = type(expected.value).__name__
            ending = f"assert type({line.partition('  # ')[0]}).__name__ == {kind!r}"
            ending = assertion(line, expected.value) if kind == "bool" else ending
        else:
            ending = line if expected.value is NOT_PLAIN else assertion(line, expected.value)
        return "\n".join([*self.set_up(), ending])


def is_only_the_type(expected: Seen, actual: Seen) -> bool:
    values = (expected.value, actual.value)
    return NOT_PLAIN not in values and type(values[0]) is not type(values[1])


def expecting_error(line: str, seen: Seen) -> str:
    return f"with pytest.raises({seen.raised[0]}):\n{indent(line, '    ')}"


def assertion(line: str, value: object) -> str:
    import ast

    code, mark, comment = line.partition("  # ")
    if not isinstance(ast.parse(code, mode="eval").body, ast.Call | ast.Attribute | ast.Subscript):
        if isinstance(value, bool):
            return f"assert {code if value else f'not ({code})'}{mark}{comment}"
        code = code if code.isidentifier() else f"({code})"
    if value is None or isinstance(value, bool):
        return f"assert {code} is {value}{mark}{comment}"
    wanted = f"pytest.approx({value!r})" if isinstance(value, float) else repr(value)
    return f"assert {code} == {wanted}{mark}{comment}"


def lines_of(case: str) -> list[str]:
    return STATEMENT_START.split(case)


@cache
def compiled_line(line: str) -> tuple[CodeType, bool]:
    """Return the line's code, and whether it is an expression."""
    try:
        return compile(line, "<case>", "eval"), True
    except SyntaxError:
        return compile(line, "<case>", "exec"), False


class Implementation:
    """The kata's names, as one solution defines them."""

    def __init__(
        self,
        module: object,
        names: Sequence[str],
        passes_up: tuple[type[BaseException], ...] = (),
    ) -> None:
        self.defined = {name: getattr(module, name) for name in names if hasattr(module, name)}
        self.passes_up = passes_up
        self.arguments: list[tuple[object, str]] = []
        self.namespace = {name: self.watching(value) for name, value in self.defined.items()}

    def watching(self, function: Any) -> Any:
        if not callable(function) or is_error_class(function):
            return function

        def watched(*arguments: object, **keywords: object) -> object:
            mutable = [value for value in arguments if isinstance(value, list | dict | set)]
            self.arguments += [(value, repr(value)) for value in mutable]
            return function(*arguments, **keywords)

        return watched

    def run(self, lines: Sequence[str]) -> list[Seen]:
        observe = self.observer(len(lines))
        return [observe(place, line) for place, line in enumerate(lines)]

    def difference(self, lines: Sequence[str], expected: Sequence[Seen]) -> Difference | None:
        observe = self.observer(len(lines))
        for place, line in enumerate(lines):
            actual = observe(place, line)
            if not actual.agrees_with(expected[place]):
                return Difference(lines[: place + 1], expected[: place + 1], actual)
        return None

    def observer(self, line_count: int) -> Callable[[int, str], Seen]:
        namespace = dict(self.namespace)
        self.arguments = []

        def observe(place: int, line: str) -> Seen:
            code, is_expression = compiled_line(line)
            try:
                value = eval(code, namespace)
            except self.passes_up:
                raise
            except Exception as error:
                raised = promised_classes(error, self.defined)
                return Seen(error=error, raised=raised, changed=self.changed_argument())
            # A call that sets the scene, like recent.add("a"), may return what it likes.
            sets_scene = value is None and place < line_count - 1 and CALL.fullmatch(line)
            if not is_expression or sets_scene:
                return Seen(text=shown(value), changed=self.changed_argument())
            return Seen(plain(value), shown(value), changed=self.changed_argument())

        return observe

    def changed_argument(self) -> tuple[str, str] | None:
        for value, before in self.arguments:
            if repr(value) != before:
                return before, shown(value)
        return None


def first_difference(
    cases: Sequence[str], reference: Implementation, other: Implementation
) -> Difference | None:
    for lines in map(lines_of, cases):
        if difference := other.difference(lines, reference.run(lines)):
            return difference
    return None
