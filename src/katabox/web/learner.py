"""The page's calls for practising. Each lays out the stored files, and asks `app.practise`."""

import re
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from katabox.app.practise import Standing
from katabox.errors import InputError
from katabox.feedback.view import View, view_of
from katabox.files.names import is_clutter
from katabox.judge.asking import Asking
from katabox.judge.findings import AMBER
from katabox.messages import say
from katabox.packs.assignment import read_assignment
from katabox.tutorial.script import TutorialStep
from katabox.workspace import handin
from katabox.workspace.files import MOST_FILES, read_work
from katabox.workspace.layout import ATTEMPTS, STATE, STATEMENT
from katabox.workspace.replay import Replay
from katabox.workspace.workspace import katas_of

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out, pack_of, worth_keeping

MEANINGS = {
    "red": "a test fails",
    "amber": "nothing can run yet",
    "green": "your tests pass",
    "rules": "No printing or shortcuts?",
    "code": "Does it do the whole task?",
    "tests": "Are they right, and passing?",
    "mistakes": "Do your tests catch them?",
}
PLAIN_PATH = re.compile(r"(\w[\w-]{0,59}/){0,3}\w[\w-]{0,59}\.\w{1,10}")


class Checked(NamedTuple):
    view: View
    meanings: dict[str, str]  # Of each light and each verdict.
    step: TutorialStep | None
    is_finished: bool
    standing: Standing
    changes: Changes


@exposed
def check(kept: Kept, kata: str, occasion: Literal["asked", "paused", "looked"]) -> Asking[Checked]:
    """A look at a new kata is no step in its history. Nor is a pause in the middle of a line."""
    with laid_out(kept) as practice:
        done = yield from practice.check(kept.kata(kata))
        if occasion == "asked" or (occasion == "paused" and done.report.light != AMBER):
            practice.record(done)
        return Checked(
            view=view_of(done.key.lesson, done.report, done.work),
            meanings=MEANINGS,
            step=done.tutorial_step,
            is_finished=done.is_finished,
            standing=practice.standing(done.kata),
            changes=changes_in(practice, kept),
        )


@exposed
def again(kept: Kept, kata: str) -> Changes:
    with laid_out(kept) as practice:
        practice.again(kept.kata(kata))
        return changes_in(practice, kept)


class Solution(NamedTuple):
    code: str
    changes: Changes


@exposed
def solution(kept: Kept, kata: str) -> Solution:
    with laid_out(kept) as practice:
        return Solution(practice.solution(kept.kata(kata)), changes_in(practice, kept))


@exposed
def replay(kept: Kept, kata: str, attempt: int | None = None) -> tuple[Replay, dict[str, bytes]]:
    """Return an attempt's steps, and its files if it was set aside."""
    with laid_out(kept) as practice:
        story = practice.replay(kept.kata(kata), attempt)
        files = read_work(practice.workspace.attempt_folder(kept.kata(kata), story.attempt))
        return story, {name: files[name] for name in files if name != STATEMENT}


class Packed(NamedTuple):
    name: str
    file_name: str
    content: bytes
    left_out: list[str]


@exposed
def pack_work(kept: Kept, name: str) -> Packed:
    with laid_out(kept) as practice:
        whole, left_out = practice.hand_in(name)
    return Packed(whole.name, handin.file_name(whole.name), handin.zipped(whole), left_out)


class SavedWork(NamedTuple):
    name: str
    files: dict[str, bytes]
    current: str | None
    strangers: list[str]  # Its katas that this page does not have.


class OpenedFile(NamedTuple):
    assignment: bytes | None  # The one to switch to. None for the page's own katas.
    work: SavedWork | None  # None for an assignment file.


@exposed
def open_file(name: str, content: bytes, fixed: bytes | None = None) -> OpenedFile:
    """Read a hand-in or an assignment. Its content says which, as a platform may rename it.

    `fixed` is the assignment that is inside the page, which then takes no other.
    """
    if content.startswith(b"PK") or name.lower().endswith(".zip"):
        try:
            return opened_handin(handin.unzipped(content), fixed)
        except InputError as error:
            raise InputError(say("Cannot open {name}: {why}.", name=name, why=error)) from None
    if b"katabox assignment" in content[:200] or name.lower().endswith(".katabox"):
        read_assignment(content, name)
        if fixed:
            raise InputError(
                f"{name} is an assignment, and this page has its own assignment inside."
            )
        return OpenedFile(content, None)
    raise InputError(
        f"Cannot open {name}: choose a zip that was made by Save to a file, "
        "or an assignment, whose name ends in .katabox."
    )


def opened_handin(given: handin.Handin, fixed: bytes | None) -> OpenedFile:
    assignment = given.files[given.assignment] if given.assignment else None
    if assignment is not None:
        read_assignment(assignment, "its assignment")
    files = worth_keeping(given.files)
    katas = sorted({path.partition("/")[0] for path in files} - {ATTEMPTS, STATE})
    if not katas:
        raise InputError("it holds no work")
    known = {kata.id for kata in katas_of(pack_of(fixed or assignment))}
    strangers = [kata for kata in katas if kata not in known]
    if strangers == katas:
        raise InputError(f"its katas ({', '.join(strangers)}) are not in this page")
    work = SavedWork(given.name, files, given.current, strangers)
    return OpenedFile(None if fixed else assignment, work)


@exposed
def new_file_name(typed: str, present: list[str]) -> str:
    """Return a name that every system can store, and that a check and a hand-in will include."""
    name = typed.strip()
    name += "" if "." in name else ".py"
    if not PLAIN_PATH.fullmatch(name) or is_clutter(name):
        raise InputError("Use letters, digits and underscores, such as helpers.py or test_more.py.")
    new = PurePosixPath(name.casefold())
    for other in (STATEMENT, *present):
        old = PurePosixPath(other.casefold())
        if new.is_relative_to(old) or old.is_relative_to(new):
            raise InputError(f"That name is taken by {other}.")
    if len(present) + 1 >= MOST_FILES:
        raise InputError(f"A kata can have at most {MOST_FILES} files.")
    return name
