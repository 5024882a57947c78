"""Records as lines of JSON. Reading checks each type: a learner's code may be the writer."""

import json
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin

Reader = Callable[[Any], Any]

# Latin-1 carries any bytes through JSON unchanged.
to_json = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda data: data.decode("latin-1")
).encode
from_json = json.JSONDecoder().decode


def line_of(record: tuple[Any, ...]) -> bytes:
    return to_json([type(record).__name__, record]).encode() + b"\n"


def record_in(line: bytes, kinds: Any) -> Any:
    """Return the record, which is of one of the union's classes, or raise ValueError."""
    try:
        name, fields = from_json(line.decode())
        return reader_of(by_name(kinds)[name])(fields)
    except (TypeError, LookupError, AttributeError, RecursionError) as error:
        raise ValueError(f"not a record: {error}") from None


@cache
def by_name(kinds: Any) -> dict[str, type]:
    return {kind.__name__: kind for kind in get_args(kinds)}


@cache
def reader_of(kind: Any) -> Reader:
    """Return the function that makes a value of this type from its JSON form."""
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        present = reader_of(parts[0])
        return lambda value: None if value is None else present(value)
    if origin is dict:
        item = reader_of(parts[1])
        return lambda value: {key: item(value[key]) for key in value}
    if origin is tuple:
        return many(parts[0]) if parts[-1] is ... else several(parts, lambda *items: items)
    if issubclass(kind, tuple):
        return several(tuple(kind.__annotations__.values()), kind)
    if kind is bytes:
        return lambda value: value.encode("latin-1")
    if kind is float or issubclass(kind, Enum):
        return kind  # type: ignore[no-any-return]
    return lambda value: value if type(value) is kind else refuse(value)


def many(kind: Any) -> Reader:
    if kind is str:  # The long lists, so they are checked without a call for each item.
        return lambda values: tuple(values) if {*map(type, values)} <= {str} else refuse(values)
    item = reader_of(kind)
    return lambda values: tuple(map(item, values))


def several(kinds: tuple[Any, ...], make: Callable[..., Any]) -> Reader:
    readers = list(map(reader_of, kinds))
    return lambda values: make(*[read(v) for read, v in zip(readers, values, strict=True)])


def refuse(value: object) -> None:
    raise TypeError(f"an unexpected {type(value).__name__}")
