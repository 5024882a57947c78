"""What a running function can see."""

from collections.abc import Iterable
from itertools import islice
from types import FrameType, ModuleType, TracebackType
from typing import Any

from katabox.protocol.facts import Value

from .showing import attributes_of, brief, length_of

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
