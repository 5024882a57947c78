"""Watching each assertion: what it compared, and whether the reference could answer it at all."""

import builtins
from collections.abc import Collection, Sequence
from contextlib import suppress
from numbers import Number
from types import TracebackType
from typing import Any, NamedTuple

from katabox.protocol.facts import Comparison
from katabox.protocol.values import NOT_PLAIN, plain, shown

from ..output import Output
from .preparing import GUARD
from .recording import Recorder


class Side(NamedTuple):
    value: object
    is_literal: bool
    calls: int  # How many the test had made once this side was worked out.


class EachAssertion:
    """Lets a test go on past a call outside the statement, or an attribute of the learner's own."""

    def __init__(self, recorder: Recorder, output: Output) -> None:
        self.recorder, self.output = recorder, output
        self.own_attributes: Collection[str] | None = None  # None while the learner's code runs.
        self.comparing("")
        self.reset()
        setattr(builtins, GUARD, self)

    def reset(self) -> None:
        self.set_aside: BaseException | None = None
        self.has_held = False
        self.failed: Comparison | None = None
        self.writes_before = 0

    def printed(self) -> str:
        """What the latest assertion printed, or else the whole test."""
        return self.output.since(self.writes_before) or self.output.since()

    def comparing(self, operator: str) -> "EachAssertion":
        self.operator = operator
        self.sides: list[Side] = []
        self.calls_before, self.writes_before = self.recorder.trace.calls, self.output.writes
        return self

    def side(self, value: object) -> object:
        self.sides.append(Side(value, False, self.recorder.trace.calls))
        return value

    def literal(self, value: object) -> object:
        self.sides.append(Side(value, True, self.recorder.trace.calls))
        return value

    def if_all_set_aside(self) -> BaseException | None:
        return None if self.has_held else self.set_aside

    def __enter__(self) -> None:
        return None

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if error is None:
            self.has_held = True
            return False
        if isinstance(error, AssertionError) and self.recorder.is_detailed:
            self.failed = self.failed or self.comparison()
        if self.own_attributes is None or not isinstance(error, Exception):
            return False
        asked = self.recorder.trace
        is_outside = asked.last_was_outside and asked.calls > self.calls_before
        is_own = (
            isinstance(error, AttributeError)
            and self.recorder.is_the_katas(type(error.obj))
            and error.name in self.own_attributes
        )
        if is_outside or is_own:
            self.set_aside, self.failed = self.set_aside or error, None
        return is_outside or is_own

    def comparison(self) -> Comparison:
        sides = self.sides[-2:]
        if not sides:
            return Comparison()
        # The side under test is the one that called the kata, else the first not written out.
        is_reversed = sides[0].is_literal or sides[0].calls == self.calls_before < sides[-1].calls
        examined, *wanted = (side.value for side in (sides[::-1] if is_reversed else sides))
        if differ_only_in_form(examined, wanted):
            self.recorder.mark_unpromised()
        trace = self.recorder.trace
        is_an_objects_text = (
            trace.unpromised and type(examined) is str and examined not in trace.answers
        )
        is_of_an_answer = not is_an_objects_text and is_made_of(
            plain(examined), trace.answers, wanted
        )
        left, right = (*(self.text_of(side.value) for side in sides), None)[:2]
        has_literal = any(side.is_literal for side in sides)
        return Comparison(self.operator, left, right, has_literal, is_of_an_answer)

    def text_of(self, value: object) -> str | None:
        is_approximate = type(value).__module__.startswith("_pytest")
        if is_approximate or plain(value) is not NOT_PLAIN:
            return shown(value)
        if self.own_attributes is not None:  # How the reference's objects look is not promised.
            return None
        from ..tracing.showing import brief

        return brief(value)


def differ_only_in_form(examined: object, wanted: Sequence[object]) -> bool:
    """The exact class of a result or an error is not promised, nor how an amount is written."""
    if any(isinstance(v, type) and v.__module__ != "builtins" for v in (examined, *wanted)):
        return isinstance(examined, type) and examined.__module__ not in ("builtins", "decimal")
    with suppress(ValueError, IndexError):
        if type(examined) is str and type(wanted[0]) is str and "." in examined + wanted[0]:
            return float(examined) == float(wanted[0])
    return False


def is_made_of(value: Any, answers: Sequence[Any], wanted: Sequence[object]) -> bool:
    """Return whether this is an answer of the kata's, several of them, or one within a text."""
    if value is NOT_PLAIN or not answers:
        return False
    if any(is_the_same(value, answer) for answer in answers):
        return True
    if isinstance(value, str):
        answer = shown(answers[-1]) if type(answers[-1]) is int else str(answers[-1])
        return answer in value and not any(answer in shown(other) for other in wanted)
    items = list(value.values()) if isinstance(value, dict) else value
    is_collection = isinstance(items, list | tuple | set) and len(items) > 0
    return is_collection and all(is_made_of(item, answers, wanted) for item in items)


def is_the_same(value: Any, answer: Any) -> bool:
    if isinstance(value, bool) != isinstance(answer, bool):
        return False
    with suppress(TypeError, ValueError, ArithmeticError):
        if isinstance(value, float) and isinstance(answer, Number):
            return value == float(answer)  # type: ignore[arg-type]
    return bool(value == answer)
