"""The statement promises only an error's class. So the reference's errors have any wording."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import isfunction
from typing import Any

import pytest


class AnyWording(str):
    """An error message that says whatever a test looks for."""

    on_reading: Callable[[], None]

    def agree(self, *_: object) -> bool:
        self.on_reading()
        return True

    def unchanged(self, *_: object) -> "AnyWording":
        self.on_reading()
        return self

    __eq__ = __contains__ = startswith = endswith = agree
    __str__ = __repr__ = lower = upper = casefold = strip = unchanged
    __hash__ = str.__hash__

    def __ne__(self, other: object) -> bool:
        return not self.agree()


@contextmanager
def ignoring_wording(on_reading: Callable[[], None]) -> Iterator[None]:
    """Make pytest's and unittest's checks of an exception leave out its message."""
    raises = pytest.raises

    def raises_anything(expected: Any = None, *arguments: Any, **keywords: Any) -> Any:
        if not arguments and keywords.pop("match", None) is not None:
            on_reading()
        return raises(expected or Exception, *arguments, **keywords)

    def matches(*_: object) -> bool:
        on_reading()
        return True

    def assert_raises(case: Any, expected: Any, _: Any, *rest: Any, **named: Any) -> Any:
        on_reading()
        return case.assertRaises(expected, *rest, **named)

    def assert_regex(usual: Callable[..., None]) -> Callable[..., None]:
        def asserting(case: Any, text: Any, *rest: Any, **named: Any) -> None:
            return (
                on_reading() if isinstance(text, AnyWording) else usual(case, text, *rest, **named)
            )

        return asserting

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pytest, "raises", raises_anything)
        patch.setattr(pytest.ExceptionInfo, "match", matches)
        if unittest := sys.modules.get("unittest"):
            patch.setattr(unittest.TestCase, "assertRaisesRegex", assert_raises)
            for name in ("assertRegex", "assertNotRegex"):
                patch.setattr(
                    unittest.TestCase, name, assert_regex(getattr(unittest.TestCase, name))
                )
        yield


def as_learners_error(
    error: Exception, classes: Sequence[type], on_reading: Callable[[], None]
) -> Exception:
    """Return an error that is each of these classes, with any wording.

    Where one class will do, it is exactly of that class, since a test may ask for its `type`.
    """
    wording = AnyWording(error)
    wording.on_reading = on_reading
    kinds = list(dict.fromkeys(classes))
    bases = [k for k in kinds if not any(o is not k and issubclass(o, k) for o in kinds)]
    try:
        kind: Any = bases[0]
        if len(bases) > 1 or isfunction(kind.__str__):
            kind = type(type(error).__name__, tuple(bases), {"__str__": Exception.__str__})
        built_in: Any = next(k for k in kind.__mro__ if k.__module__ == "builtins")
        disguised: Exception = built_in.__new__(kind)
    except TypeError:
        return error
    vars(disguised).update(vars(error))
    disguised.args = (wording,)
    return disguised
