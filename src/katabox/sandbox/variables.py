"""What a running function can see, shown briefly, in a time that does not grow with its size.

Looking must not change what happens, so no method of the learner's is ever called.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import islice
from types import FrameType, FunctionType, MethodType, ModuleType, SimpleNamespace, TracebackType
from typing import Any

from katabox.protocol.facts import Value
from katabox.protocol.work import is_taken

ROOM = 120
MOST_LEVELS = 4
LARGEST_NUMBER = 10**ROOM
BRACKETS = {list: "[]", tuple: "()", deque: "[]", dict: "{}", set: "{}", frozenset: "{}"}
SHOW_THEMSELVES = ("decimal", "fractions", "datetime", "re", "pathlib", "numpy")
SMALL = (type(None), bool, float, complex, range, slice)
SORTED_UP_TO = 1000


def brief(value: Any, room: int = ROOM, levels: int = MOST_LEVELS) -> str:
    """Return about `room` characters at most.

    >>> brief(list(range(1000)), room=20)
    '[0, 1, 2, 3, ..., 998, 999] (1,000 items)'
    """
    kind = type(value)
    with suppress(Exception):  # A number too long to write, or an object that is half made.
        if issubclass(kind, Enum):
            return f"{kind.__name__}.{value._name_}"
        if kind in SMALL or kind.__module__ in SHOW_THEMSELVES:
            return repr(value)[: 2 * ROOM]
        if issubclass(kind, int):
            return number(int.__add__(value, 0))
        if issubclass(kind, str | bytes):
            return text(value, room)
        if issubclass(kind, type | FunctionType | MethodType):
            return f"<{'class' if issubclass(kind, type) else 'function'} {value.__name__}>"
        if not levels:
            return "..."
        if issubclass(kind, BaseException):
            return f"{kind.__name__}({listed(value.args, room, levels)})"
        if attributes := attributes_of(value):
            share = max(room // len(attributes), 20)
            named = (f"{n}={brief(v, share, levels - 1)}" for n, v in attributes.items())
            return f"{kind.__name__}({', '.join(fitting(named, 2 * room, '...'))})"
        if base := collection_of(value):
            return collection(value, base, room, levels)
    return f"<{kind.__name__}>"


def number(value: int) -> str:
    if abs(value) < LARGEST_NUMBER:
        return repr(value)
    return f"<a number of about {int(value.bit_length() * 0.30103) + 1:,} digits>"


def text(value: Any, room: int) -> str:
    base: Any = str if isinstance(value, str) else bytes
    size, half = base.__len__(value), max(room // 2, 10)
    if size <= 2 * half:
        return str(base.__repr__(value))
    start, end = (base.__getitem__(value, part) for part in (slice(half), slice(-half, None)))
    return f"{start!r}...{end!r} ({size:,} characters)"


def collection_of(value: object) -> Any:
    return next((base for base in BRACKETS if issubclass(type(value), base)), None)


def length_of(value: Any) -> int | None:
    base = str if issubclass(type(value), str) else collection_of(value)
    return base.__len__(value) if base else None


def collection(value: Any, base: Any, room: int, levels: int) -> str:
    size, opening, closing = base.__len__(value), BRACKETS[base][0], BRACKETS[base][1]

    def shown(item: Any) -> str:
        parts = item if base is dict else [item]
        return ": ".join(brief(part, room // 2, levels - 1) for part in parts)

    if base in (set, frozenset):  # Sorted, because its own order differs between machines.
        some = list(islice(base.__iter__(value), SORTED_UP_TO if size <= SORTED_UP_TO else 50))
        is_simple = {*map(type, some)} in ({int}, {str})
        ordered = sorted(some) if is_simple else sorted(some[:50], key=shown)
        forwards, backwards = iter(ordered), reversed(ordered)
    elif base is dict:
        forwards, backwards = iter(dict.items(value)), reversed(dict.items(value))
    else:
        forwards = base.__iter__(value)
        backwards = (
            reversed(tuple.__getitem__(value, slice(-ROOM, None)))
            if base is tuple
            else base.__reversed__(value)
        )
    start = fitting(map(shown, forwards), room // 2)
    end = fitting(map(shown, islice(backwards, size - len(start))), room // 2)[::-1]
    if len(start) + len(end) < size:
        return f"{opening}{', '.join([*start, '...', *end])}{closing} ({size:,} items)"
    if base in (set, frozenset) and not size:
        return f"{base.__name__}()"
    return f"{opening}{', '.join([*start, *end])}{',' * (base is tuple and size == 1)}{closing}"


def listed(values: Iterable[object], room: int, levels: int) -> str:
    return ", ".join(fitting((brief(value, room, levels - 1) for value in values), room, "..."))


def fitting(texts: Iterable[str], room: int, mark: str | None = None) -> list[str]:
    """Take texts until the room is used up, then the mark if any were left."""
    taken: list[str] = []
    for each in texts:
        if room <= 0:
            return [*taken, mark] if mark else taken
        taken.append(each)
        room -= len(each) + 2
    return taken


def attributes_of(value: Any) -> dict[str, Any]:
    """Return the fields of a named tuple, or of an object whose class is not Python's own."""
    kind = type(value)
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return dict(zip(kind._fields, tuple.__iter__(value), strict=False))
    package = str(kind.__module__).partition(".")[0]
    is_pythons = is_taken(package) or package.startswith("_kata_")
    if (is_pythons and kind is not SimpleNamespace) or collection_of(value):
        return {}
    found: dict[str, Any] = {}
    with suppress(AttributeError):
        found |= islice(object.__getattribute__(value, "__dict__").items(), 30)
    for name in vars(kind).get("__slots__", ()):
        with suppress(AttributeError):
            found[name] = object.__getattribute__(value, name)
    return found


def is_huge(value: object, most: int = 100_000) -> bool:
    """Return whether a value holds more items and characters than this, without counting all."""
    waiting = [value]
    while waiting and most >= 0:
        item = waiting.pop()
        most -= item.bit_length() // 8 if type(item) is int else length_of(item) or 0
        if most >= 0 and (base := collection_of(item)):
            waiting += dict.items(item) if base is dict else base.__iter__(item)  # type: ignore[arg-type]
    return most < 0


MOST_VARIABLES = 40


def own_variables(frame: FrameType) -> dict[str, object]:
    """Its local variables. `self` is given as its attributes, so that each change stands out."""
    found: dict[str, object] = {}
    is_a_module = frame.f_locals is frame.f_globals
    for name, value in list(frame.f_locals.items()):
        if name == "self":
            found |= {f"self.{key}": item for key, item in attributes_of(value).items()}
        elif is_data(value) or not is_a_module:
            found[name] = value
    named = (item for item in found.items() if item[0][:2] != "__" and item[0][:1] != ".")
    return dict(islice(named, MOST_VARIABLES))


def outer_variables(frame: FrameType) -> dict[str, object]:
    """The file's variables that the function names."""
    names = (name for name in frame.f_code.co_names if name in frame.f_globals)
    found = {name: frame.f_globals[name] for name in islice(names, MOST_VARIABLES)}
    return {name: value for name, value in found.items() if is_data(value) and name[:2] != "__"}


def is_data(value: object) -> bool:
    return not callable(value) and type(value) is not ModuleType


def texts_of(variables: dict[str, object]) -> dict[str, str]:
    return {name: brief(value) for name, value in variables.items()}


def values_in(frame: FrameType) -> tuple[Value, ...]:
    variables = outer_variables(frame) | own_variables(frame)
    return tuple(
        Value(name, brief(value, room=50), type(value).__name__, length_of(value))
        for name, value in variables.items()
    )


def columns_at(trace: TracebackType) -> tuple[int, int] | None:
    """Return the part of the line that was running. Python knows it from version 3.11."""
    positions: Iterable[Any] = getattr(trace.tb_frame.f_code, "co_positions", tuple)()
    for line, end_line, start, end in islice(positions, max(trace.tb_lasti // 2, 0), None):
        return (start, end) if line == end_line and None not in (start, end) else None
    return None
