"""Noting what each test asks of the kata, whoever wrote the solution behind it."""

import operator
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, wraps
from inspect import Signature, isfunction, signature
from types import ModuleType
from typing import Any

from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Call
from katabox.protocol.values import NOT_PLAIN, SIMPLE, plain, promised_classes, shortened, shown


class Opaque:
    """A result that compares with others of its kind. Any other use goes beyond the statement."""

    def __init__(self, value: Any, on_prying: Callable[[], None]) -> None:
        self._value, self._on_prying = value, on_prying

    def _compare(self, relation: Callable[[Any, Any], Any], other: object) -> Any:
        if isinstance(other, Opaque):
            return relation(self._value, other._value)
        self._on_prying()
        return NotImplemented

    def __eq__(self, other: object) -> Any:
        return self._compare(operator.eq, other)

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return "<a value to compare>"


MOST_LOGGED = 500
MOST_ANSWERS = 2000


class WrongCallError(TypeError):
    """A test called the kata with arguments that the statement does not give it."""


class CallLog:
    """What one test has asked of the kata so far."""

    def __init__(self) -> None:
        self.calls = 0
        self.log: list[tuple[str, str | None]] = []
        self.answers: list[Any] = []
        self.last: Callable[[], Call | None] = lambda: None  # Worded only if the test fails.
        self.outside: str | None = None
        self.last_was_outside = self.varies = self.unpromised = False


class Recorder:
    """Notes the calls that tests make, but not those that the kata makes to itself."""

    def __init__(self, lesson: Lesson, on_outside: Callable[[str], None]) -> None:
        self.lesson, self.on_outside = lesson, on_outside
        self.asked = CallLog()
        self.is_busy = self.is_in_a_test = False
        self.is_detailed = True  # Without detail, only calls outside the statement are noted.
        self.reference = lesson.module()
        self.reference_signature = cache(self.read_signature)

    def read_signature(self, key: str) -> Signature:
        """Calls are judged by this, since a mistake may have given itself more parameters."""
        name, _, method = key.partition(".")
        defined = getattr(self.reference, name)
        if not isinstance(defined, type):
            return signature(defined)
        member = getattr(defined, method or "__init__")
        return signature(getattr(member, "__func__", member))

    def is_the_katas(self, kind: type) -> bool:
        return kind.__module__ == self.reference.__name__

    def mark_unpromised(self) -> None:
        self.asked.unpromised |= not self.is_busy

    def mark_outside(self, call: str) -> None:
        self.asked.last_was_outside = True
        if self.asked.outside is None and self.is_in_a_test:
            self.asked.outside = call
            self.on_outside(call)

    def watched(self, function: Callable[..., Any], inner: Callable[..., Any]) -> Any:
        """Return what calls `function` for a test, and `inner` when the kata calls itself."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            if self.is_busy:
                return inner(*arguments, **keywords)
            self.asked.calls += 1
            self.asked.last_was_outside, self.is_busy = False, True
            try:
                return function(*arguments, **keywords)
            finally:
                self.is_busy = False

        return wraps(inner)(call)

    def logged(self, name: str, function: Callable[..., Any], module: ModuleType) -> Any:
        """Wrap one of the kata's functions, whoever wrote it."""
        if not self.is_detailed:
            return function

        def call(*arguments: Any, **keywords: Any) -> Any:
            asked = self.asked
            text = call_text(name, arguments, keywords) if len(asked.log) < MOST_LOGGED else None
            try:
                result = function(*arguments, **keywords)
            except Exception as error:
                defined = {n: getattr(module, n, None) for n in self.lesson.exercise.names}
                raised = promised_classes(error, defined)[0]
                told = None if isinstance(error, WrongCallError) else raised
                asked.last = lambda: Call(text or call_text(name, arguments, keywords), None, told)
                asked.log += [(text, f"raises {raised}")] if text else []
                raise
            is_open = asked.varies or isinstance(result, Opaque)
            asked.last = lambda: Call(
                text or call_text(name, arguments, keywords),
                None if is_open else with_attributes(result),
            )
            self.remember(result)
            if text:
                is_definite = not is_open and plain(result) is not NOT_PLAIN
                after = call_text(name, arguments, keywords) if is_definite else None
                asked.log.append((text, after and f"{comparable(result)} leaving {after}"))
            return result

        return call

    def logged_method(self, key: str, method: Callable[..., Any]) -> Callable[..., Any]:
        """A learner's own methods cannot be logged to compare with, so only the call is."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            self.asked.last = lambda: None
            if len(self.asked.log) < MOST_LOGGED:
                self.asked.log.append((key, None))
            result = method(*arguments, **keywords)
            if result is not None:
                self.remember(result)
            return result

        return call if self.is_detailed else method

    def remember(self, result: Any) -> None:
        answers = self.asked.answers
        if type(result) in SIMPLE:
            answers.append(result)
        elif len(answers) < MOST_LOGGED:
            parts = [result, *attributes_of(result).values()] if is_record(result) else [result]
            answers += [value for value in map(plain, parts) if value is not NOT_PLAIN]
        if len(answers) > MOST_ANSWERS:
            del answers[: MOST_ANSWERS // 2]

    def watch_learner(self, module: ModuleType) -> None:
        for name in self.lesson.exercise.names:
            if isfunction(function := getattr(module, name, None)):
                setattr(module, name, self.watched(self.logged(name, function, module), function))


def call_text(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    named = [f"{key}={shown(value)}" for key, value in keywords.items()]
    return shortened(f"{name}({', '.join([*map(shown, arguments), *named])})")


def comparable(result: Any) -> str:
    """Write a plain result so that equal amounts, like 15.2 and 15.20, look the same."""
    value = plain(result)
    if isinstance(value, float) or type(value).__name__ == "Decimal":
        return f"{type(value).__name__} {float(value):.9g}"
    return shown(value)


def is_record(value: object) -> bool:
    return type(value) not in SIMPLE and (is_dataclass(value) or hasattr(value, "_fields"))


def attributes_of(record: Any) -> dict[str, Any]:
    found = {}
    for name in (name for name in dir(record) if name[0] != "_"):
        try:
            found[name] = getattr(record, name)
        except Exception:  # A computed attribute may refuse, as an average too large for a float.
            continue
    return {name: value for name, value in found.items() if not callable(value)}


def with_attributes(result: Any) -> str:
    """Show a record's computed attributes too, which its repr leaves out."""
    if not is_record(result):
        return shown(result)
    return call_text(type(result).__name__, (), attributes_of(result))
