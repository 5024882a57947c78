"""Values on their way to and from the page: JSON, with any bytes and files carried beside it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

BYTES = "\0bytes"  # The only key of an object that stands for bytes. No file has such a name.
UNIONS = (Union, UnionType)

hints_of: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def packed(value: object) -> tuple[str, list[bytes]]:
    attached: list[bytes] = []

    def plain(value: Any) -> Any:
        if isinstance(value, Enum):
            return value.value
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, bytes):
            attached.append(value)
            return {BYTES: len(attached) - 1}
        if isinstance(value, Mapping):
            return {plain(key): plain(item) for key, item in value.items()}
        if is_record(type(value)):
            return {name: plain(getattr(value, name)) for name in fields_of(type(value))}
        if isinstance(value, Iterable):
            return [plain(item) for item in value]
        raise TypeError(f"a {type(value).__name__} cannot be sent to the page")

    return json.dumps(plain(value), allow_nan=False), attached


def unpacked(text: str, attached: Sequence[object]) -> Any:
    return json.loads(text, object_hook=lambda it: attached[it[BYTES]] if BYTES in it else it)


def as_annotated(value: Any, kind: Any) -> Any:
    """Make the records, tuples and enums that JSON has flattened."""
    origin, parts = get_origin(kind), get_args(kind)
    if value is None or kind is Any:
        return value
    if origin in UNIONS:
        choices = [part for part in parts if part is not NoneType]
        return as_annotated(value, choices[0]) if len(choices) == 1 else value
    if origin is tuple and parts[-1] is not ...:
        return tuple(as_annotated(*pair) for pair in zip(value, parts, strict=True))
    if isinstance(origin, type):
        if issubclass(origin, Mapping):
            return {key: as_annotated(item, parts[1]) for key, item in value.items()}
        make = origin if origin in (tuple, set, frozenset) else list
        return make(as_annotated(item, parts[0]) for item in value)
    if is_record(kind):
        return kind(**{name: as_annotated(value[name], hints_of(kind)[name]) for name in value})
    return kind(value) if isinstance(kind, type) and issubclass(kind, Enum | float) else value


def is_record(kind: Any) -> bool:
    return is_dataclass(kind) or is_typeddict(kind) or hasattr(kind, "_fields")


def fields_of(record: Any) -> Sequence[str]:
    if is_dataclass(record):
        return [field.name for field in fields(record)]
    return list(getattr(record, "_fields", record.__annotations__))
