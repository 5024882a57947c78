"""Typed values come back as they went, and nothing of another type gets in."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

import pytest

from katabox.protocol.codec import MISREAD, Codec, from_json, line_of, record_in, to_json
from katabox.protocol.events import Event, Observed, Printed
from katabox.protocol.facts import Cause, Place


class Missing(NamedTuple):
    name: str


class Unused(NamedTuple):  # As a tuple, it equals a `Missing`.
    name: str


@dataclass
class Findings:
    KEYS: ClassVar[int] = 0

    faults: list[Missing | Unused | str | None]
    counts: dict[Cause, float]
    lines: dict[int, frozenset[str]]
    source: tuple[bytes, Literal["a", "b"]]


def test_a_value_comes_back_with_the_classes_that_it_had():
    faults = [Unused("x"), Missing("x"), "x", None]
    sent = Findings(faults, {Cause.EXIT: 0.5}, {3: frozenset("a")}, (b"\xff", "b"))
    codec = Codec()
    assert repr(codec.reader(Findings)(from_json(to_json(codec.plain(sent, Findings))))) == repr(
        sent
    )


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        (int, True),
        (float, "1"),
        pytest.param(float, 10**400, id="too large for a float"),
        (str, None),
        (tuple[str, ...], "ab"),
        (tuple[str, ...], ["a", 1]),
        (dict[str, int], [0]),
        (Literal["a"], "b"),
        (Place, ["a.py"]),
        (Place, {"file": "a.py"}),
        (Missing | Unused, ["x"]),
        (Missing | Unused, None),
        (Missing | Unused, {"$type": "Place", "file": "a.py", "line": 1}),
    ],
)
def test_another_type_is_refused(kind, form):
    with pytest.raises(MISREAD):
        Codec().reader(kind)(form)


def test_an_event_is_one_line_and_a_forged_one_is_refused():
    for event in (Printed(Place("é\n.py", 1)), Observed(("a", "b"))):
        assert line_of(event).count(b"\n") == 1
        assert repr(record_in(line_of(event), Event)) == repr(event)
    for forged in (b'["Printed",[["a.py","1"]]]', b'["Place",["a",1]]', b"\xff", b"[" * 10**5):
        with pytest.raises(ValueError, match="not a record"):
            record_in(forged, Event)
