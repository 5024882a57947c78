"""Noting what each test asks of the kata, whoever wrote the solution behind it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import wraps
from inspect import Signature, isfunction, signature
from types import ModuleType
from typing import Any

from katabox.packs.lesson import Lesson
from katabox.practice.trace import Trace
from katabox.practice.values import NOT_PLAIN, plain, promised_classes, shortened, shown

from .opaque import Opaque

MOST_LOGGED = 500


class WrongCallError(TypeError):
    pass


class Recorder:
    """Notes the calls that tests make, but not those that the kata makes to itself."""

    def __init__(self, lesson: Lesson, on_outside: Callable[[str], None]) -> None:
        self.lesson, self.on_outside = lesson, on_outside
        self.trace = Trace()
        self.is_busy = False
        self.is_in_a_test = False
        self.reference = lesson.module()

    def reference_signature(self, key: str) -> Signature:
        """Calls are judged by this, since a mistake may have given itself more parameters."""
        name, _, method = key.partition(".")
        defined = getattr(self.reference, name)
        return signature(
            getattr(defined, method or "__init__") if isinstance(defined, type) else defined
        )

    def mark_unpromised(self) -> None:
        self.trace.unpromised = True

    def mark_outside(self, call: str) -> None:
        self.trace.last_was_outside = True
        if self.trace.outside is None and self.is_in_a_test:
            self.trace.outside = call
            self.on_outside(call)

    @contextmanager
    def busy(self) -> Iterator[None]:
        self.trace.calls += 1
        self.trace.last_was_outside = False
        self.is_busy = True
        try:
            yield
        finally:
            self.is_busy = False

    def logged(self, name: str, function: Callable[..., Any], module: ModuleType) -> Any:
        """Wrap one of the kata's functions, whoever wrote it."""
        defined = {name: getattr(module, name, None) for name in self.lesson.exercise.names}

        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if self.is_busy:
                return function(*arguments, **keywords)
            text = call_text(name, arguments, keywords)
            with self.busy():
                try:
                    result = function(*arguments, **keywords)
                except Exception as error:
                    raised = f"raises {promised_classes(error, defined)[0]}"
                    self.note(text, raised, "" if isinstance(error, WrongCallError) else raised)
                    raise
                after = call_text(name, arguments, keywords)
                is_open = self.trace.varies or isinstance(result, Opaque)
                is_definite = plain(result) is not NOT_PLAIN and not is_open
                outcome = f"{comparable(result)} leaving {after}" if is_definite else None
                self.note(text, outcome, "" if is_open else f"gives {with_attributes(result)}")
            return result

        return call

    def note(self, call: str, outcome: str | None, in_words: str) -> None:
        self.trace.last = in_words and f"{call} {in_words}"
        if len(self.trace.log) < MOST_LOGGED:
            self.trace.log.append((call, outcome))

    def watch_learner(self, module: ModuleType) -> None:
        for name in self.lesson.exercise.names:
            if isfunction(function := getattr(module, name, None)):
                setattr(module, name, self.logged(name, function, module))


def call_text(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    named = (f"{key}={shown(value)}" for key, value in keywords.items())
    return shortened(f"{name}({', '.join([*map(shown, arguments), *named])})")


def comparable(result: Any) -> str:
    """Write a plain result so that equal amounts, like 15.2 and 15.20, look the same."""
    value = plain(result)
    if isinstance(value, float) or type(value).__name__ == "Decimal":
        return f"{type(value).__name__} {float(value):.9g}"
    return shown(value)


def with_attributes(result: Any) -> str:
    """Show a record's computed attributes too, which its repr leaves out."""
    if not is_dataclass(result):
        return shown(result)
    facts = {name: getattr(result, name, None) for name in dir(result) if name[0] != "_"}
    return call_text(type(result).__name__, (), {k: v for k, v in facts.items() if not callable(v)})
