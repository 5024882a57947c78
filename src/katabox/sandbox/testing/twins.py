"""A learner's helper that does the kata's own job. Comparing the two shows nothing.

A helper is a twin if, on the reference, tests give it and the kata the same values and get the same
answer. On a mistake the twin then errs as the kata does, so only an expected value can tell.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import wraps
from inspect import isfunction
from typing import Any

from katabox.protocol.requests import RunTests

from .recorder import Recorder, attributes_of, call_text, comparable, is_record

MOST_REMEMBERED = 5000
Arguments = tuple[Any, ...]


class Twins:
    def __init__(
        self, recorder: Recorder, helpers: Collection[str], on_found: Callable[[str, str], None]
    ) -> None:
        self.recorder, self.helpers, self.on_found = recorder, helpers, on_found
        self.kata: dict[str, Any] = {}
        self.is_in_a_helper = False

    def begin(self, task: RunTests) -> None:
        self.is_looking = not (task.on_learner or task.mistake) and task.is_detailed
        self.twins = task.twins if task.mistake else {}
        self.found: set[str] = set()
        self.givers: dict[tuple[str, str], set[str]] = {}
        self.recorder.on_answer = self.note if self.is_looking and self.helpers else None

    def watch(self, namespace: dict[str, Any]) -> None:
        if not (watched := self.helpers if self.is_looking else self.twins):
            return
        for name, value in list(namespace.items()):
            if name in watched and isfunction(value):
                namespace[name] = self.watched(name, value, has_self=False)
            elif isinstance(value, type) and value.__module__ == namespace.get("__name__"):
                self.watch_methods(value, watched)

    def watch_methods(self, kind: type, watched: Collection[str]) -> None:
        for name in vars(kind).keys() & watched:
            member = vars(kind)[name]
            if isfunction(member):
                setattr(kind, name, self.watched(name, member, has_self=True))
            elif isinstance(member, staticmethod | classmethod):
                has_self = isinstance(member, classmethod)
                setattr(kind, name, type(member)(self.watched(name, member.__func__, has_self)))

    def watched(self, name: str, helper: Callable[..., Any], has_self: bool) -> Any:
        def call(*arguments: Any, **keywords: Any) -> Any:
            if self.is_in_a_helper or self.recorder.is_busy:
                return helper(*arguments, **keywords)
            held = getattr(arguments[0], "__dict__", {}) if has_self and arguments else {}
            values = (*arguments[has_self:], *keywords.values())
            given = copied(values or (tuple(held.values()) if type(held) is dict else ()))
            calls = self.recorder.asked.calls
            self.is_in_a_helper = True
            try:
                result = helper(*arguments, **keywords)
            finally:
                self.is_in_a_helper = False
            if given is None or self.recorder.asked.calls > calls:  # It asked the kata itself.
                return result
            for form in forms_of(given):
                if self.is_looking:
                    self.note(name, form, result)
                elif self.is_right(self.twins[name], form, result):
                    return self.kata[self.twins[name]](*form)
            return result

        return wraps(helper)(call)

    def note(self, name: str, arguments: Arguments, result: object) -> None:
        """Take an answer from a helper or from the kata."""
        key = call_text("", arguments, {}), essence(result)
        if key in self.givers or len(self.givers) < MOST_REMEMBERED:
            givers = self.givers.setdefault(key, set())
            givers.add(name)
            for kata in givers.intersection(self.recorder.lesson.exercise.names):
                for helper in givers.intersection(self.helpers) - self.found:
                    self.found.add(helper)
                    self.on_found(helper, kata)

    def is_right(self, name: str, arguments: Arguments, result: object) -> bool:
        with suppress(Exception):
            right = getattr(self.recorder.reference, name)(*deepcopy(arguments))
            return essence(right) == essence(result)
        return False


def forms_of(arguments: Arguments) -> Iterator[Arguments]:
    """A helper may take in one list what the kata takes one by one, or the other way round."""
    yield arguments
    if len(arguments) == 1 and type(arguments[0]) in (list, tuple):
        yield from (tuple(arguments[0]), (list(arguments[0]),))
    else:
        yield (list(arguments),)


def copied(arguments: Arguments) -> Arguments | None:
    with suppress(Exception):
        return deepcopy(arguments)
    return None


def essence(result: object) -> str:
    return comparable(attributes_of(result) if is_record(result) else result)
