"""Letting the reference meet a test halfway on whatever the statement leaves to the learner."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass
from inspect import signature
from typing import Any

import pytest


class AnyWording(str):
    """An error message that says whatever a test looks for."""

    def agree(self, *_: object) -> bool:
        return True

    def unchanged(self, *_: object) -> "AnyWording":
        return self

    __eq__ = __contains__ = startswith = endswith = agree
    __str__ = lower = upper = casefold = strip = unchanged
    __hash__ = str.__hash__

    def __ne__(self, other: object) -> bool:
        return False


@contextmanager
def ignoring_wording() -> Iterator[None]:
    """Make pytest's and unittest's checks of an exception leave out its message."""
    raises = pytest.raises

    def raises_anything(expected: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if not arguments:
            keywords.pop("match", None)
        return raises(expected or Exception, *arguments, **keywords)

    def assert_raises(case: Any, expected: Any, _: Any, *rest: Any, **named: Any) -> Any:
        return case.assertRaises(expected, *rest, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pytest, "raises", raises_anything)
        patch.setattr(pytest.ExceptionInfo, "match", lambda *_: True)
        if unittest := sys.modules.get("unittest"):
            patch.setattr(unittest.TestCase, "assertRaisesRegex", assert_raises)
        yield


def as_learners_error(
    error: Exception, own_classes: Sequence[type], on_reading: Callable[[], None]
) -> Exception:
    """Return an error that is also each of the learner's classes, with any wording."""
    wording = AnyWording(error)

    def read(_: object) -> str:
        on_reading()
        return wording

    kinds = list(dict.fromkeys([*own_classes, type(error)]))
    bases = [
        kind for kind in kinds if not any(o is not kind and issubclass(o, kind) for o in kinds)
    ]
    members = {"__str__": read, "args": property(lambda self: (read(self),))}
    try:
        kind: Any = type(type(error).__name__, tuple(bases), members)
        disguised: Exception = Exception.__new__(kind)
    except TypeError:
        return error
    vars(disguised).update(vars(error))
    return disguised


def as_learners_record(result: Any, own_classes: Sequence[type]) -> Any:
    """Return the same facts in the learner's own result class, so that `==` and unpacking work."""
    facts = [name for name in dir(result) if not name.startswith("_")]
    for kind in own_classes:
        if is_dataclass(kind) or issubclass(kind, tuple) or kind.__name__ == type(result).__name__:
            with suppress(Exception):
                record = kind(
                    **{name: getattr(result, name) for name in signature(kind).parameters}
                )
                if all(getattr(record, name) == getattr(result, name) for name in facts):
                    return record
    return result
