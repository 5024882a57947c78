"""Running cases in this process, and comparing a program's answers with the reference's."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import inf, isclose
from numbers import Number
from types import CodeType, ModuleType
from typing import NamedTuple

from katabox.protocol.program import output_of
from katabox.sandbox.step_meter import STEP, OutOfSteps, StepMeter, counting_steps

STATEMENT_START = re.compile(r"\n(?![\s)\]}]|except\b|else\b|elif\b|finally\b)")
MOST_STEPS_TO_LOAD = 1_000_000
NO_VALUE = object()
CHANGEABLE = (list, dict, set)


class Outcome(NamedTuple):
    """What one line of a case did."""

    value: object = NO_VALUE
    raised: tuple[str, ...] = ()  # The names of the error's classes, nearest first.
    changed_argument: bool = False


@dataclass(frozen=True)
class Assert:
    """One line of a case as a test, with the earlier lines that set it up."""

    case: str
    line: int
    of_argument: bool = False  # It checks that the arguments are unchanged, and not the result.

    def __str__(self) -> str:
        lines = "; ".join(lines_of(self.case)[: self.line + 1]).replace("\n", " ")
        return lines + ("  # leaves its argument" if self.of_argument else "")


@cache
def lines_of(case: str) -> list[str]:
    return STATEMENT_START.split(case)


@cache
def compiled_lines(case: str) -> list[CodeType]:
    def compiled(line: str) -> CodeType:
        try:
            return compile(line, "<case>", "eval")
        except SyntaxError:
            return compile(f"{line}\n", "<case>", "exec")

    return [compiled(line) for line in lines_of(case)]


class Program:
    """A loaded solution, mistake or mutant."""

    def __init__(self, source: str, names: Sequence[str], *, is_script: bool = False) -> None:
        code = compile(counting_steps(source), "<solution>", "exec")
        self.meter = StepMeter()
        self.meter.start(MOST_STEPS_TO_LOAD)
        module = sys.modules["_mutant"] = ModuleType("_mutant")  # Dataclasses look it up.
        vars(module)[STEP] = self.meter.step
        if is_script:
            vars(module)["run"] = partial(typed_into, code, dict(vars(module), __name__="__main__"))
        else:
            exec(code, vars(module))
        self.arguments: list[tuple[object, object]] = []
        self.names = {name: self.watched(getattr(module, name)) for name in names}

    def watched(self, function):
        if isinstance(function, type) or not callable(function):
            return function

        def call(*arguments, **keywords):
            changeable = [each for each in arguments if type(each) in CHANGEABLE]
            self.arguments += [(each, each.copy()) for each in changeable]
            return function(*arguments, **keywords)

        return call

    def run(self, case: str, most_steps: float = inf) -> list[Outcome]:
        self.meter.start(most_steps)
        namespace = dict(self.names)
        outcomes = []
        for code in compiled_lines(case):
            self.arguments = []
            try:
                value, raised = frozen(eval(code, namespace)), ()
            except (Exception, OutOfSteps) as error:
                value, raised = NO_VALUE, self.class_names(error)
            changed = any(now != before for now, before in self.arguments)
            outcomes.append(Outcome(value, raised, changed))
        return outcomes

    def class_names(self, error: BaseException) -> tuple[str, ...]:
        kinds = type(error).__mro__
        return tuple(
            kind.__name__
            for kind in kinds
            if kind.__module__ == "builtins" or kind.__name__ in self.names
        )


def typed_into(script: CodeType, names: dict[str, object], *lines: object) -> str:
    return str(output_of(lambda: exec(script, dict(names)), lines, ()))


def frozen(value: object) -> object:
    """Return a copy that later lines cannot change, or NO_VALUE for a solution's own object."""
    if value is None or isinstance(value, str | int | Number):
        return value
    if isinstance(value, dict):
        return dict(value)
    for kind in (list, tuple, set, frozenset):
        if isinstance(value, kind):
            items = [frozen(item) for item in value]
            return NO_VALUE if any(item is NO_VALUE for item in items) else kind(items)
    return NO_VALUE


def sets_scene(outcomes: list[Outcome], line: int, case: str) -> bool:
    """Whether the line is there for its effect, like `recent.add("a")`, and not for its value."""
    value = outcomes[line].value
    is_bare_call = value is None and lines_of(case)[line].endswith(")")
    return value is NO_VALUE or (is_bare_call and line < len(outcomes) - 1)


def same_error(expected: Outcome, actual: Outcome) -> bool:
    return expected.raised[0] in actual.raised if expected.raised else not actual.raised


def equal(expected: object, actual: object) -> bool:
    """Compare as a learner's `==` does, or for a float `pytest.approx`."""
    if isinstance(expected, float) and isinstance(actual, float | int) and abs(actual) < 1e300:
        return isclose(expected, actual, rel_tol=1e-9) or repr(expected) == repr(actual)
    return expected == actual or repr(expected) == repr(actual)


def failing(case: str, expected: list[Outcome], actual: list[Outcome]) -> Iterator[Assert]:
    """Yield the asserts about this case that fail."""
    set_up_failed = False
    for line, (wanted, got) in enumerate(zip(expected, actual, strict=True)):
        is_set_up = sets_scene(expected, line, case)
        is_right = same_error(wanted, got) and (is_set_up or equal(wanted.value, got.value))
        if set_up_failed or not is_right:
            yield Assert(case, line)
        if got.changed_argument and not wanted.changed_argument:
            yield Assert(case, line, of_argument=True)
        set_up_failed |= is_set_up and not is_right
