"""The page's calls for files: saving work, opening and merging it, and naming a new file."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from katabox.errors import InputError
from katabox.files.names import is_clutter
from katabox.messages import say
from katabox.packs.assignment import read_assignment
from katabox.workspace import handin
from katabox.workspace.files import MOST_FILES
from katabox.workspace.layout import ATTEMPTS, STATE, STATEMENT
from katabox.workspace.merge import Merged
from katabox.workspace.workspace import katas_of

from .calls import exposed
from .learner_folder import Changes, Kept, changes_in, laid_out, pack_of, worth_keeping

PLAIN_PATH = re.compile(r"(\w[\w-]{0,59}/){0,3}\w[\w-]{0,59}\.\w{1,10}")


class Packed(NamedTuple):
    file_name: str
    content: bytes
    left_out: list[str]


@exposed
def pack_work(kept: Kept, names: list[str]) -> Packed:
    with laid_out(kept) as practice:
        whole, left_out = practice.hand_in(*names)
    return Packed(handin.file_name(whole.name, whole.title), handin.zipped(whole), left_out)


class SavedWork(NamedTuple):
    names: list[str]
    files: dict[str, bytes]
    current: str | None
    katas: list[str]
    changed: dict[str, str]


class OpenedFile(NamedTuple):
    assignment: bytes | None  # None for the page's own katas.
    work: SavedWork | None  # None for an assignment file.


@exposed
def open_file(name: str, content: bytes, fixed: bytes | None = None) -> OpenedFile:
    """Read a hand-in or an assignment. Its content says which, as a platform may rename it.

    `fixed` is the assignment that is inside the page, which takes work that is for no assignment.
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
    if {kata.id for kata in katas_of(pack_of(assignment or fixed))}.isdisjoint(katas):
        raise InputError(f"its katas ({', '.join(katas)}) are not in this page")
    work = SavedWork(list(given.names), files, given.current, katas, dict(given.changed))
    return OpenedFile(assignment, work)


class MergedWork(NamedTuple):
    katas: list[Merged]
    changes: Changes
    changed: dict[str, str]  # When each kata's work was, if that from the file is now in use.


@exposed
def merge(kept: Kept, files: dict[str, bytes], changed: dict[str, str]) -> MergedWork:
    """Say what joining these files to the work would do. The page then stores it, or does not."""
    with laid_out(kept) as practice:
        katas = practice.merge(handin.Handin("", files, changed=changed))
        taken = {it.kata: it.theirs_time for it in katas if it.outcome in ("added", "theirs")}
        return MergedWork(katas, changes_in(practice, kept), taken)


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
