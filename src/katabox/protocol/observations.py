"""What a case did, a line at a time, written as text so that most cases compare without reading."""

import re
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from .codec import from_json, reader_of, to_json
from .facts import ErrorInfo
from .program import Output
from .values import NOT_PLAIN, TOLERANCE, same_value, shown

STATEMENT_START = re.compile(r"\n(?![\s)\]}]|except\b|else\b|elif\b|finally\b)")
TEST_ID = re.compile(r"[\w .-]+\.py::")
AS_THEY_ARE = frozenset([type(None), bool, str, float])
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (tuple, set, frozenset, dict)}
NUMBERS = {"Decimal": "decimal", "Fraction": "fractions", "complex": "builtins"}
LONGEST_OBSERVATION = 100_000
LONG_BITS = 1000


class Seen(NamedTuple):
    """What one line did."""

    value: Any = NOT_PLAIN
    own_text: str | None = None  # How it showed itself, if not as its plain value does.
    raised: tuple[str, ...] = ()  # The error's classes that a statement could name, nearest first.
    error_info: ErrorInfo | None = None
    changed: tuple[str, str] | None = None  # An argument, before and after.
    kind: str = ""  # The value's class, such as numpy.bool, where the value is not plain.
    noise: float = 0.0  # The most that rounding may leave of a 0 in the reference's value.

    @property
    def text(self) -> str:
        return shown(self.value) if self.own_text is None else self.own_text

    def agrees_with(
        self, expected: "Seen", is_strict: bool = True, zero: float = TOLERANCE
    ) -> bool:
        if self.changed and not expected.changed:
            return False
        if expected.raised or self.raised:
            return bool(expected.raised) and set(expected.raised) <= set(self.raised)
        return expected.value is NOT_PLAIN or same_value(
            expected.value, self.value, is_strict, max(zero, expected.noise)
        )

    def __str__(self) -> str:
        return f"raises {self.raised[0]}" if self.raised else self.text


class Digest(str):
    """Stands for a value too large to send, and equals only the digest of the same value."""


QUICK_WRITERS: dict[type, Callable[[Any], str]] = {
    bool: lambda value: "true" if value else "false",
    int: lambda value: str(value) if value.bit_length() < LONG_BITS else to_json(tagged(value)),
    str: to_json,
    object: lambda value: "{}",
}
details_text = lru_cache(maxsize=256)(to_json)
DETAILS = tuple[str | None, tuple[str, ...], ErrorInfo | None, tuple[str, str] | None, str, float]
NO_DETAILS = Seen()[1:]


def is_test(case: str) -> bool:
    """Whether a case is one of the teacher's tests, such as `test_bob.py::test_shouting`."""
    return TEST_ID.match(case) is not None


def lines_of(case: str) -> list[str]:
    return STATEMENT_START.split(case) if "\n" in case else [case]


def written(lines: list[Seen]) -> str:
    return f"[{','.join(map(written_line, lines))}]"


def written_line(seen: Seen) -> str:
    quickly = QUICK_WRITERS.get(type(seen.value))
    value = quickly(seen.value) if quickly else to_json(tagged(seen.value))
    if len(value) > LONGEST_OBSERVATION and type(seen.value) is not Output:
        from hashlib import sha256

        value = to_json({"digest": sha256(value.encode()).hexdigest()})
        seen = seen._replace(own_text=seen.text)
    return f"[{value}]" if seen[1:] == NO_DETAILS else f"[{value},{details_text(seen[1:])}]"


def read(observation: str) -> list[Seen]:
    """Return what each line did. What is not an observation agrees with nothing."""
    try:
        return [
            Seen(untagged(value), *(reader_of(DETAILS)(details[0]) if details else ()))
            for value, *details in from_json(observation)
        ]
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        return [Seen(own_text="something unreadable", changed=("", ""))]


def tagged(value: Any) -> Any:
    """Return a plain value in a form that JSON keeps whole."""
    kind = type(value)
    if kind in AS_THEY_ARE:
        return value
    if kind is int:  # Python refuses to write a very long integer in decimal.
        return value if value.bit_length() < LONG_BITS else {"int": hex(value)}
    if kind is list:
        return [tagged(item) for item in value]
    if kind in COLLECTIONS.values():
        return {kind.__name__: tagged(list(value.items() if kind is dict else value))}
    if kind is Output:
        return {"output": [str(value), *value.ignore]}
    if kind is bytes:
        return {"bytes": value.hex()}
    return {kind.__name__: str(value)} if kind.__name__ in NUMBERS else {}


def untagged(form: Any) -> Any:
    if isinstance(form, list):
        return [untagged(item) for item in form]
    if not isinstance(form, dict):
        return form
    for tag, content in form.items():
        if tag in COLLECTIONS:
            return COLLECTIONS[tag](untagged(content))
        if tag in NUMBERS:
            return getattr(import_module(NUMBERS[tag]), tag)(content)
        if tag == "output":
            return Output(content[0], tuple(content[1:]))
        if tag == "int":
            return int(content, 16)
        return bytes.fromhex(content) if tag == "bytes" else Digest(content)
    return NOT_PLAIN
