"""Noting what each test asks of the kata, whoever wrote the solution behind it."""

import operator
from collections import deque
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, wraps
from inspect import Signature, currentframe, isfunction, signature
from traceback import walk_stack
from types import ModuleType
from typing import Any

from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Answer, Call
from katabox.protocol.program import Output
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
        self.log: list[Answer] = []
        self.answers: list[Any] = []
        self.last: Callable[[], Call | None] = lambda: None  # Worded only if the test fails.
        self.outside: str | None = None  # Its first call that the statement does not cover.
        self.holds_outside_answer = False  # It may have kept what an outside call gave.
        self.has_outside_state = False  # An outside call may have changed an object.
        self.script: tuple[str, ...] = ()  # Its latest calls, while they follow a written case.
        self.last_was_outside = self.varies = self.unpromised = False
        self.wording_at: set[tuple[tuple[str, int], ...]] = set()  # Stacks, outermost first.
        self.has_set_aside = False
        self.uncounted: str | None = None


class Recorder:
    """Notes the calls that tests make, but not those that the kata makes to itself."""

    reference: ModuleType  # `KataModule` loads it, since it may import a supplied module.

    def __init__(self, lesson: Lesson, on_outside: Callable[[str], None]) -> None:
        self.lesson, self.on_outside = lesson, on_outside
        self.asked, self.shared = CallLog(), CallLog()
        self.earlier: deque[Any] = deque(maxlen=MOST_ANSWERS)  # A test may keep one for the next.
        self.on_answer: Callable[[str, tuple[Any, ...], object], None] | None = None
        self.is_busy = self.is_in_a_test = False
        self.is_detailed = True  # Without detail, only calls outside the statement are noted.
        self.reference_signature = cache(self.read_signature)

    def begin_round(self, is_detailed: bool) -> None:
        self.is_detailed, self.asked, self.shared = is_detailed, CallLog(), CallLog()
        self.earlier.clear()

    def begin_log(self) -> None:
        self.earlier += self.asked.answers
        self.asked = CallLog()

    def share(self) -> None:
        """Keep what an import or a fixture has asked: any later test may look at the results."""
        asked, shared = self.asked, self.shared
        if asked.calls:
            shared.calls += asked.calls
            shared.answers = (shared.answers + asked.answers)[-MOST_ANSWERS:]
            shared.outside = shared.outside or asked.outside
            shared.uncounted = shared.uncounted or asked.uncounted
            shared.varies |= asked.varies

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

    def mark_wording(self) -> None:
        if self.is_detailed and not self.is_busy:
            stack = [(frame.f_code.co_filename, line) for frame, line in walk_stack(currentframe())]
            self.asked.wording_at.add(tuple(reversed(stack)))

    def mark_message_read(self) -> None:
        self.mark_wording()
        self.mark_unpromised()

    def mark_outside(self, call: str, is_a_method: bool) -> None:
        self.asked.last_was_outside = self.asked.holds_outside_answer = True
        self.asked.has_outside_state |= is_a_method
        if self.asked.outside is None:
            self.asked.outside = call
            if self.is_in_a_test:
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

    def logged(self, name: str, function: Callable[..., Any], namespace: dict[str, Any]) -> Any:
        """Wrap one of the kata's functions, whoever wrote it."""
        if not self.is_detailed:
            return function

        def call(*arguments: Any, **keywords: Any) -> Any:
            asked = self.asked
            text = call_text(name, arguments, keywords) if len(asked.log) < MOST_LOGGED else None
            try:
                result = function(*arguments, **keywords)
            except Exception as error:
                defined = {n: namespace.get(n) for n in self.lesson.exercise.names}
                raised = promised_classes(error, defined)[0]
                told = None if isinstance(error, WrongCallError) else raised
                asked.last = lambda: Call(text or call_text(name, arguments, keywords), None, told)
                asked.log += [Answer(text, raises=raised)] if text else []
                raise
            is_open = asked.varies or isinstance(result, Opaque)
            asked.last = lambda: Call(
                text or call_text(name, arguments, keywords),
                None if is_open else with_attributes(result),
            )
            self.remember(result)
            if text:
                asked.log.append(Answer(text))
                is_printing = name in self.lesson.exercise.prints
                if not (is_open or is_printing) and plain(result) is not NOT_PLAIN:
                    is_strict = self.lesson.exercise.strict
                    after = call_text(name, arguments, keywords) if is_strict else None
                    asked.log[-1] = Answer(text, comparable(result), after)
                if self.on_answer:
                    self.on_answer(name, (*arguments, *keywords.values()), result)
            return result

        return call

    def logged_method(self, key: str, method: Callable[..., Any]) -> Callable[..., Any]:
        """A learner's own methods cannot be logged to compare with, so only the call is."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            self.asked.last = lambda: None
            if len(self.asked.log) < MOST_LOGGED:
                values = tuple(value for value in arguments if type(value) in SIMPLE)
                self.asked.log.append(Answer(call_text(key, values, keywords)))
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

    def watch_learner(self, namespace: dict[str, Any]) -> None:
        for name in self.lesson.exercise.names:
            if isfunction(namespace.get(name)):
                self.watch_function(name, namespace)

    def watch_function(self, name: str, namespace: dict[str, Any]) -> None:
        function = namespace[name]
        logged = self.logged(name, function, namespace)

        def unwatched(*arguments: Any, **keywords: Any) -> Any:
            """Its calls to itself go straight to it, so that it can recurse as deep as ever."""
            has_attributes = vars(watched).keys() != {"__wrapped__"}
            if has_attributes or namespace.get(name) is not watched:
                return logged(*arguments, **keywords)
            namespace[name] = function
            try:
                return logged(*arguments, **keywords)
            finally:
                namespace[name] = watched
                vars(watched).update(vars(function))

        namespace[name] = watched = self.watched(unwatched, function)


def call_text(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    named = [f"{key}={shown(value)}" for key, value in keywords.items()]
    return shortened(f"{name}({', '.join([*map(shown, arguments), *named])})")


def comparable(result: Any) -> str:
    """Write a plain result so that equal amounts, like 15.2 and 15.20, look the same."""
    if isinstance(result, Output):
        return shown(result.essence())
    value = plain(result)
    if isinstance(value, float) or type(value).__name__ == "Decimal":
        return f"{float(value) + 0.0:.9g}"
    if type(value) in (list, tuple) and any(type(item) not in (int, str) for item in value[:9]):
        return shortened(f"{type(value).__name__} {', '.join(map(comparable, value[:99]))}")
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
