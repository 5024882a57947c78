"""Comparing and showing results. Types count: None is not False, and 1 is not True."""

import re
from collections.abc import Callable, Iterator, Mapping
from math import isclose
from numbers import Number
from typing import Any

from .program import Output

NOT_PLAIN: Any = object()
LONGEST_TEXT = 300
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
TOLERANCE = 1e-11
SMALL_TOLERANCE = 1e-4
TINY = TOLERANCE / SMALL_TOLERANCE
SIMPLE = frozenset([type(None), bool, int, float, str, bytes])
NUMBER_MODULES = ("builtins", "decimal", "fractions")


def plain(value: object, depth: int = 20) -> Any:
    """Return a copy made of built-in types, or NOT_PLAIN. A subclass counts as its base."""
    if type(value) in SIMPLE or type(value) is Output:
        return value
    if isinstance(value, bytes):
        return bytes(value)
    if isinstance(value, str):
        return str.__getitem__(value, slice(None))
    if isinstance(value, int):
        return int.__add__(value, 0)
    if isinstance(value, float):
        return float.__mul__(value, 1)
    if isinstance(value, Number):
        standard = (k for k in type(value).__mro__ if k.__module__ in NUMBER_MODULES)
        kind: Any = next(standard)
        return NOT_PLAIN if kind is object else value if type(value) is kind else kind(value)
    for kind in (list, tuple, set, frozenset, dict):
        if isinstance(value, kind) and depth:
            items = [plain(item, depth - 1) for item in contents(value)]
            return NOT_PLAIN if any(item is NOT_PLAIN for item in items) else kind(items)
    return NOT_PLAIN


def contents(container: Any) -> Any:
    return container.items() if isinstance(container, dict) else container


def same_value(expected: Any, actual: Any, is_strict: bool = True, zero: float = TOLERANCE) -> bool:
    """Compare plain values. Floats may differ by rounding, and an int may stand for any number.

    Unless it is strict, types matter only as they do to `==`. Up to `zero`, a float stands for 0.
    """
    if isinstance(expected, Output):
        return bool(expected == actual)
    kinds = type(expected), type(actual)
    if float in kinds[: 1 if is_strict else 2] and {*kinds} <= {float, int}:
        return is_close(expected, actual, zero)
    if kinds[0] is complex and kinds[1] in ((complex, int) if is_strict else (complex, int, float)):
        room = TOLERANCE * abs(expected) or zero
        parts = (expected.real, actual.real), (expected.imag, actual.imag)
        return all(right - room <= given <= right + room for right, given in parts)
    is_an_amount = kinds[1] is int and kinds[0] is not bool and isinstance(expected, Number)
    if kinds[0] is not kinds[1]:
        if is_strict and not is_an_amount:
            return False
    elif isinstance(expected, list | tuple):
        pairs = zip(expected, actual, strict=False)
        return len(expected) == len(actual) and all(same_value(*p, is_strict, zero) for p in pairs)
    elif isinstance(expected, dict):
        return expected.keys() == actual.keys() and all(
            same_value(expected[key], actual[key], is_strict, zero) for key in expected
        )
    try:
        return bool(expected == actual)
    except ArithmeticError:  # A signalling NaN refuses to be compared.
        return False


def is_close(expected: float, actual: float, zero: float) -> bool:
    """In proportion to their size. A small number may be a difference, which has fewer digits."""
    if not (abs(actual) < 1e300 and abs(expected) < 1e300):
        return expected == actual or (expected != expected and actual != actual)
    leeway = min(TOLERANCE, abs(expected) * SMALL_TOLERANCE) if expected else zero
    return isclose(expected, actual, rel_tol=TOLERANCE, abs_tol=leeway)


def is_tiny(value: float) -> bool:
    """Whether it could be what rounding has left of a 0."""
    return 0 < abs(value) < TINY


def with_floats(value: Any, change: Callable[[float], float]) -> Any:
    """Return a plain value with each of its floats changed, in order."""
    if type(value) in (list, tuple):
        return type(value)(with_floats(item, change) for item in value)
    if type(value) is dict:
        return {key: with_floats(item, change) for key, item in value.items()}
    return change(value) if type(value) is float else value


def floats_in(value: Any) -> Iterator[float]:
    if type(value) is float:
        yield value
    elif type(value) in (list, tuple, dict):
        for item in value.values() if type(value) is dict else value:
            yield from floats_in(item)


def shortened(text: str) -> str:
    """Return the text at a readable length, without addresses, which differ from run to run."""
    if " at 0x" in text:
        text = ADDRESS.sub("", text)
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 3] + "..."


def shown(value: object) -> str:
    try:
        if type(value) is set and value:  # The order of a set differs between machines.
            return shortened(f"{{{', '.join(sorted(map(repr, value)))}}}")
        return shortened(repr(value))
    except Exception:
        return f"<{type(value).__name__} object>"


def is_error_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)


def promised_classes(error: BaseException, defined: Mapping[str, object]) -> list[str]:
    """Name the error's classes that are built in or are the kata's own, nearest first."""
    own = {value: name for name, value in defined.items() if isinstance(value, type)}
    return [
        own.get(kind, kind.__name__)
        for kind in type(error).__mro__
        if kind in own or kind.__module__ == "builtins"
    ]
