"""Typed values as JSON: for sandboxes, for the page, and for a grading folder's cache.

Annotations decide each value's form. Reading checks each type, since a learner's code may be the
writer. Every sandbox loads this module, so it does without `dataclasses`, which is slow to import.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

Reader = Callable[[Any], Any]

TAG = "$type"  # The key that names a record's class, where its annotation allows several.
UNIONS = (Union, UnionType)
MISREAD = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)

# Latin-1 carries any bytes through JSON unchanged.
to_json = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda data: data.decode("latin-1")
).encode
from_json = json.JSONDecoder().decode
hints_of: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


class Codec:
    """Override `plain` and `new_reader` to give a type a form of its own."""

    def __init__(self) -> None:
        self.reader: Callable[[Any], Reader] = cache(self.new_reader)

    def plain(self, value: Any, kind: Any) -> Any:
        """Return the value as `to_json` takes it, with each record as an object."""
        origin, parts = get_origin(kind), get_args(kind)
        if value is None:
            return None
        if origin in UNIONS:
            choice = choice_for(value, kind)
            form = self.plain(value, choice)
            return {TAG: choice.__name__, **form} if is_tagged(choice, kind) else form
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, str | int | float | bytes):
            return value
        if is_record(value):
            fields = fields_of(value.__class__)
            return {name: self.plain(getattr(value, name), fields[name]) for name in fields}
        if is_typeddict(kind):
            return {name: self.plain(value[name], hints_of(kind)[name]) for name in value}
        if isinstance(value, Mapping):
            key, item = parts or (Any, Any)
            return {self.plain(name, key): self.plain(value[name], item) for name in value}
        if origin is tuple and parts[-1] is not ...:
            return [self.plain(*pair) for pair in zip(value, parts, strict=True)]
        return [self.plain(item, parts[0] if parts else Any) for item in value]

    def new_reader(self, kind: Any) -> Reader:
        """Return the function that makes a value of this type from its JSON form."""
        origin, parts = get_origin(kind), get_args(kind)
        if kind in (Any, object):
            return lambda value: value
        if origin in UNIONS:
            choices = choices_in(kind)
            present = self.reader(choices[0]) if len(choices) == 1 else self.one_of(choices)
            is_optional = NoneType in parts
            return lambda value: None if value is None and is_optional else present(value)
        if origin is Literal:
            return {getattr(part, "value", part): part for part in parts}.__getitem__
        if origin is tuple and parts[-1] is not ...:
            return self.several(parts, lambda *items: items)
        if origin and issubclass(origin, Mapping):
            key, item = str if get_origin(parts[0]) else parts[0], self.reader(parts[1])
            return lambda value: {key(name): item(each) for name, each in value.items()}
        if origin:
            return self.many(parts[0], origin if origin in (tuple, set, frozenset) else list)
        if is_record(kind):
            return self.record(kind)
        if kind is bytes:
            return lambda value: value.encode("latin-1")
        if kind is float:
            return lambda value: float(value) if type(value) in (float, int) else refuse(value)
        if issubclass(kind, Enum):
            return kind  # type: ignore[no-any-return]
        return lambda value: value if type(value) is kind else refuse(value)

    def many(self, kind: Any, make: Callable[[Iterable[Any]], Any]) -> Reader:
        item = self.reader(kind)

        def read(values: Any) -> Any:
            if type(values) is not list:
                refuse(values)
            # The long lists are of strings, so those are checked without a call for each item.
            is_ready = kind is str and {*map(type, values)} <= {str}
            return make(values if is_ready else map(item, values))

        return read

    def several(self, kinds: Iterable[Any], make: Callable[..., Any]) -> Reader:
        readers = list(map(self.reader, kinds))
        return lambda values: make(*[read(v) for read, v in zip(readers, values, strict=True)])

    def record(self, kind: Any) -> Reader:
        """A record comes as an object or, from `to_json` alone, as a list of its fields."""
        fields, optional = fields_of(kind), getattr(kind, "__optional_keys__", ())
        in_order = self.several(fields.values(), kind)

        def read(values: Any) -> Any:
            if type(values) is list:
                return in_order(values)
            names = (name for name in fields if name in values or name not in optional)
            return kind(**{name: self.reader(fields[name])(values[name]) for name in names})

        return read

    def one_of(self, kinds: list[Any]) -> Reader:
        records = {kind.__name__: kind for kind in kinds if is_record(kind)}

        def read(value: Any) -> Any:
            if type(value) is dict and TAG in value:
                return self.reader(records[value[TAG]])(value)
            for kind in (kind for kind in kinds if not is_record(kind)):
                try:
                    return self.reader(kind)(value)
                except MISREAD:
                    continue
            return refuse(value)

        return read


reader_of = Codec().reader


def line_of(record: tuple[Any, ...]) -> bytes:
    """A request or an event. It skips `plain`, for speed, so no field may be a union of records."""
    return to_json([type(record).__name__, record]).encode() + b"\n"


def record_in(line: bytes, kinds: Any) -> Any:
    """Return the record, which is of one of the union's classes, or raise ValueError."""
    try:
        name, fields = from_json(line.decode())
        return reader_of(by_name(kinds)[name])(fields)
    except MISREAD as error:
        raise ValueError(f"not a record: {error}") from None


@cache
def by_name(kinds: Any) -> dict[str, type]:
    return {kind.__name__: kind for kind in get_args(kinds)}


def is_record(kind: Any) -> bool:
    return hasattr(kind, "_fields") or hasattr(kind, "__dataclass_fields__") or is_typeddict(kind)


@cache
def fields_of(record: Any) -> dict[str, Any]:
    hints = hints_of(record)
    return {name: hints[name] for name in hints if get_origin(hints[name]) is not ClassVar}


def choices_in(union: Any) -> list[Any]:
    return [part for part in get_args(union) if part is not NoneType]


def is_tagged(choice: Any, union: Any) -> bool:
    return is_record(choice) and len(choices_in(union)) > 1


def choice_for(value: object, union: Any) -> Any:
    """Return the part of a union that is nearest to the value's own class."""
    choices = choices_in(union)
    by_class = {get_origin(choice) or choice: choice for choice in choices}
    nearest = (by_class[kind] for kind in type(value).__mro__ if kind in by_class)
    return next(nearest, choices[0] if len(choices) == 1 else Any)


def refuse(value: object) -> Any:
    raise TypeError(f"an unexpected {type(value).__name__}")
