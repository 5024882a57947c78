"""What the page shows before Python has loaded. It is worked out when the page is made."""

from typing import NamedTuple

from katabox.packs import BUILT_IN, Kata
from katabox.packs.assignment import read_assignment

from .calls import exposed


class KataCard(NamedTuple):
    id: str
    summary: str
    practises: list[str]
    statement: str
    starting_files: dict[str, bytes]


class Opening(NamedTuple):
    title: str
    assignment: bytes | None
    shows_solutions: bool
    katas: list[KataCard]


@exposed
def opening_of(assignment: bytes | None) -> Opening:
    pack = BUILT_IN if assignment is None else read_assignment(assignment)
    return Opening(pack.title, assignment, pack.shows_solutions, list(map(card_of, pack.katas)))


def card_of(kata: Kata) -> KataCard:
    statement = kata.text("statement.md")
    return KataCard(kata.id, kata.summary, kata.practises, statement, kata.start_folder())
