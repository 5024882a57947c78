"""A report as bytes, so that a later run need not check the same work again."""

import json
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

from katabox.feedback.report import Report
from katabox.protocol.codec import Reader, reader_of

STORED_FORMAT = 1


def stored(report: Report) -> bytes:
    def plain(value: object) -> object:
        return value.value if isinstance(value, Enum) else vars(value)

    return json.dumps({"format": STORED_FORMAT, "report": report}, default=plain).encode()


def restored(content: bytes) -> Report | None:
    """Return None for whatever is not a whole report of this format: it is checked again."""
    try:
        record = json.loads(content)
        return reader(Report)(record["report"]) if record["format"] == STORED_FORMAT else None
    except (ValueError, TypeError, LookupError, AttributeError):
        return None


@cache
def reader(kind: Any) -> Reader:
    if get_origin(kind) is list:
        return lambda values: list(map(reader(get_args(kind)[0]), values))
    if not is_dataclass(kind):
        return reader_of(kind)
    hints = get_type_hints(kind)
    readers = {name: reader(hint) for name, hint in hints.items() if get_origin(hint) != ClassVar}
    return lambda values: kind(**{name: read(values[name]) for name, read in readers.items()})  # type: ignore[operator]
