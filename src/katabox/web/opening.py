"""What the page shows before Python has loaded. It is worked out when the page is made."""

import json
from hashlib import sha256
from typing import NamedTuple

from markdown_it import MarkdownIt

from katabox.packs import Kata, Pack
from katabox.tutorial import TUTORIAL
from katabox.tutorial.script import TutorialStep
from katabox.tutorial.steps import first_step

from .calls import exposed
from .learner_folder import pack_of


class KataCard(NamedTuple):
    id: str
    title: str
    summary: str
    practises: list[str]
    statement: str  # HTML, without its title.
    starting_files: dict[str, bytes]
    first_step: TutorialStep | None  # Only the tutorial has steps.


class Opening(NamedTuple):
    title: str
    space: str  # The name under which a browser stores this pack's work.
    assignment: bytes | None
    shows_solutions: bool
    katas: list[KataCard]
    tutorial: KataCard | None


@exposed
def opening_of(assignment: bytes | None) -> Opening:
    pack = pack_of(assignment)
    cards = list(map(card_of, pack.katas))
    tutorial = None if pack.with_id(TUTORIAL.id) else card_of(TUTORIAL)
    return Opening(pack.title, space_of(pack), assignment, pack.shows_solutions, cards, tutorial)


def space_of(pack: Pack) -> str:
    """An assignment that is handed out again, corrected or unsealed, still finds its work."""
    if not pack.is_assignment:
        return "built-in"
    identity = json.dumps([pack.title, sorted(kata.id for kata in pack.katas)])
    return f"assignment-{sha256(identity.encode()).hexdigest()[:16]}"


def card_of(kata: Kata) -> KataCard:
    title, statement = rendered(kata.text("statement.md"))
    return KataCard(
        id=kata.id,
        title=title or kata.id,
        summary=kata.summary,
        practises=kata.practises,
        statement=statement,
        starting_files=kata.starting_files(),
        first_step=first_step() if kata is TUTORIAL else None,
    )


def rendered(statement: str) -> tuple[str, str]:
    """Return the title as text, and the rest as HTML. Any HTML in the statement stays text."""
    markdown = MarkdownIt("js-default")
    tokens, title = markdown.parse(statement), ""
    if tokens and tokens[0].tag == "h1":
        title = "".join(part.content for part in tokens[1].children or ())
        del tokens[:3]
    return title, markdown.renderer.render(tokens, markdown.options, {})
