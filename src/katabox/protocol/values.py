"""Comparing and showing results. Types count: None is not False, and 1 is not True."""

import re
from collections.abc import Mapping
from math import isclose
from numbers import Number
from typing import Any

NOT_PLAIN: Any = object()
LONGEST_TEXT = 300
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
TOLERANCE = 1e-11
SIMPLE = frozenset([type(None), bool, int, float, str, bytes])
NUMBER_MODULES = ("builtins", "decimal", "fractions")


def plain(value: object, depth: int = 20) -> Any:
    """Return a copy made of built-in types, or NOT_PLAIN. A subclass counts as its base."""
    if type(value) in SIMPLE:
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


def same_value(expected: Any, actual: Any) -> bool:
    """Compare plain values. Floats may differ by rounding, and an int may stand for any number."""
    if type(expected) is float and type(actual) in (float, int):
        close = abs(actual) < 1e300 and isclose(
            expected, actual, rel_tol=TOLERANCE, abs_tol=TOLERANCE
        )
        return close or repr(expected) == repr(actual)
    is_an_amount = (
        type(actual) is int and type(expected) is not bool and isinstance(expected, Number)
    )
    if type(expected) is not type(actual) and not is_an_amount:
        return False
    if isinstance(expected, list | tuple):
        return len(expected) == len(actual) and all(map(same_value, expected, actual))
    if isinstance(expected, dict):
        same_keys = expected.keys() == actual.keys()
        return same_keys and all(same_value(expected[key], actual[key]) for key in expected)
    try:
        return bool(expected == actual)
    except ArithmeticError:  # A signalling NaN refuses to be compared.
        return False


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
