"""What the page needs before Python has loaded.

The opening is worked out when the page is made. The overview depends on the learner's work, so the
page stores the last one that it was given.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal, NamedTuple

from katabox.app.practise import Standing
from katabox.packs import BUILT_IN, Kata, Pack
from katabox.packs.terms import TASKS, Terms
from katabox.protocol.work import CONFTEST, base_name, is_test_file
from katabox.tutorial import TUTORIAL
from katabox.tutorial.script import TutorialStep
from katabox.tutorial.steps import first_step
from katabox.workspace.layout import HISTORY, STATEMENT

from .calls import exposed
from .learner_folder import Kept, laid_out, pack_of

OVERVIEW_FORMAT = 2


class KataCard(NamedTuple):
    id: str
    title: str
    summary: str
    practises: list[str]
    statement: str  # HTML, without its title.
    is_program: bool
    terms: Terms
    tasks: dict[str, str]  # Those that the learner may do, each with a note on it in HTML.
    starting_files: dict[str, bytes]  # For the task in its terms.
    first_step: TutorialStep | None  # Only the tutorial has steps.


class StoragePaths(NamedTuple):
    """Where the editor stores things. `{kata}` stands for a kata's id."""

    folder: str = "{kata}/"
    code_file: str = "{kata}.py"
    test_file: str = "test_{kata}.py"
    statement: str = STATEMENT  # The page shows the task itself, so this gets no editor.
    histories: str = f"{HISTORY}/"  # These files only grow, so two tabs' versions can be joined.
    history: str = f"{HISTORY}/{{kata}}."  # How the paths of one kata's history begin.


class Overview(NamedTuple):
    format: int
    space: str  # Of the pack that it is about.
    current: str | None
    lead: Literal["begin", "resume", "go on", "done"]  # What the first screen offers.
    next: str | None  # The kata to do next.
    standings: dict[str, Standing]
    test_files: dict[str, list[str]]  # For each kata, those that the editor shows as tests.


class Opening(NamedTuple):
    title: str
    space: str  # It names the pack. Release 0.2.0 stored the pack's work under it.
    near_spaces: list[str]  # Those of the same assignment with a kata more or less.
    assignment: bytes | None
    shows_solutions: bool  # For a page of release 0.2.0, which reads the same storage.
    katas: list[KataCard]
    tutorial: KataCard | None
    layout: StoragePaths
    overview: Overview  # Of no work at all.


@exposed
def opening_of(assignment: bytes | None) -> Opening:
    pack = pack_of(assignment)
    cards = [card_of(kata, is_free=not pack.is_assignment) for kata in pack.katas]
    tutorial = None if pack.with_id(TUTORIAL.id) else card_of(TUTORIAL, is_free=False)
    about = pack.title, space_of(pack), near_spaces(pack), assignment, pack.shows_solutions
    return Opening(*about, cards, tutorial, StoragePaths(), overview_of(Kept(assignment, {})))


@exposed
def overview_of(kept: Kept) -> Overview:
    with laid_out(kept) as practice:
        katas, last = practice.workspace.katas, practice.workspace.last_worked_on()
        standings = {kata.id: practice.standing(kata) for kata in katas}
        following = practice.next_kata()
    is_in_hand = last and last.id == kept.current and standings[last.id].state != "passed"
    return Overview(
        format=OVERVIEW_FORMAT,
        space=space_of(kept.pack),
        current=kept.current,
        lead="resume" if is_in_hand else "done" if not following else "go on" if last else "begin",
        next=following.id if following else None,
        standings=standings,
        test_files={kata.id: files_of_tests(kata, kept) for kata in katas},
    )


def files_of_tests(kata: Kata, kept: Kept) -> list[str]:
    paths = (path.partition("/") for path in kept.files)
    names = {*kata.start_folder(), *(name for folder, _, name in paths if folder == kata.id)}
    others = sorted(names - {f"{kata.id}.py"})
    return [name for name in others if is_test_file(name) or base_name(name) == CONFTEST]


def space_of(pack: Pack) -> str:
    if not pack.is_assignment:
        return "built-in"
    return space_named(pack.title, (kata.id for kata in pack.katas))


def near_spaces(pack: Pack) -> list[str]:
    if not pack.is_assignment:
        return []
    ids = {kata.id for kata in pack.katas}
    others = sorted(ids | {kata.id for kata in BUILT_IN.unordered_katas()})
    return [space_named(pack.title, ids ^ {other}) for other in others]


def space_named(title: str, kata_ids: Iterable[str]) -> str:
    identity = json.dumps([title, sorted(kata_ids)])
    return f"assignment-{sha256(identity.encode()).hexdigest()[:16]}"


def card_of(kata: Kata, *, is_free: bool) -> KataCard:
    from katabox.packs.assignment import assigned_terms  # An overview needs neither.
    from katabox.packs.tasks import note_on, starting_files

    terms = assigned_terms(kata)
    tasks = TASKS if is_free else [terms.task]
    title, statement = rendered(kata.text("statement.md"))
    return KataCard(
        id=kata.id,
        title=title or kata.id,
        summary=kata.summary,
        practises=kata.practises,
        statement=statement,
        is_program=kata.is_program,
        terms=terms,
        tasks={task: "" if task == "write" else rendered(note_on(kata, task))[1] for task in tasks},
        starting_files=starting_files(kata, terms),
        first_step=first_step() if kata is TUTORIAL else None,
    )


def rendered(statement: str) -> tuple[str, str]:
    """Return the title as text, and the rest as HTML. Any HTML in the statement stays text."""
    from markdown_it import MarkdownIt  # Slow to load in a page, and an overview does not need it.

    markdown = MarkdownIt("js-default")
    tokens, title = markdown.parse(statement), ""
    if tokens and tokens[0].tag == "h1":
        title = "".join(part.content for part in tokens[1].children or ())
        del tokens[:3]
    return title, markdown.renderer.render(tokens, markdown.options, {})
