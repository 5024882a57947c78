"""Files in the page: saving work as a hand-in, opening one, and naming a new file."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from katabox.errors import InputError
from katabox.packs.assignment import read_assignment
from katabox.workspace import handin
from katabox.workspace.create import new_workspace
from katabox.workspace.files import MOST_FILES, is_clutter
from katabox.workspace.layout import ATTEMPTS, STATE
from katabox.workspace.packing import gathered

from .calls import exposed
from .learner_folder import Kept, laid_out, worth_keeping

PLAIN_PATH = re.compile(r"(\w[\w-]{0,59}/){0,3}\w[\w-]{0,59}\.\w{1,10}")


class Packed(NamedTuple):
    name: str
    file_name: str
    content: bytes
    left_out: list[str]


class SavedWork(NamedTuple):
    name: str
    files: dict[str, bytes]
    katas: list[str]  # Those that were started.
    current: str | None


class OpenedFile(NamedTuple):
    assignment: bytes | None
    work: SavedWork | None  # None for an assignment file.


@exposed
def pack_work(kept: Kept, name: str, current: str | None) -> Packed:
    name = handin.clean_name(name)
    with laid_out(kept) as root:
        whole, left_out = gathered(new_workspace(root, kept.pack, commits=False), name)
    content = handin.zipped(replace(whole, current=current or whole.current))
    return Packed(name, handin.file_name(name), content, left_out)


@exposed
def open_file(name: str, content: bytes) -> OpenedFile:
    """Read a hand-in or an assignment. Its content says which, as a platform may rename it."""
    if content.startswith(b"PK") or name.lower().endswith(".zip"):
        try:
            return opened_handin(handin.unzipped(content))
        except InputError as error:
            raise InputError(f"Cannot open {name}: {error}.") from None
    if b"katabox assignment" in content[:200] or name.lower().endswith(".katabox"):
        read_assignment(content, name)
        return OpenedFile(content, None)
    raise InputError(
        f"Cannot open {name}: choose a zip that was made by Save to a file, "
        "or an assignment, whose name ends in .katabox."
    )


def opened_handin(given: handin.Handin) -> OpenedFile:
    assignment = given.files[given.assignment] if given.assignment else None
    if assignment is not None:
        read_assignment(assignment, "its assignment")
    files = worth_keeping(given.files)
    katas = sorted({path.partition("/")[0] for path in files} - {ATTEMPTS, STATE})
    if not katas:
        raise InputError("it holds no work")
    return OpenedFile(assignment, SavedWork(given.name, files, katas, given.current))


@exposed
def new_file_name(typed: str, present: list[str]) -> str:
    """Return a name that every system can store, and that a check and a hand-in will include."""
    name = typed.strip()
    name += "" if "." in name else ".py"
    if not PLAIN_PATH.fullmatch(name) or any(map(is_clutter, name.split("/"))):
        raise InputError("Use letters, digits and underscores, such as helpers.py or test_more.py.")
    new = PurePosixPath(name.casefold())
    for other in present:
        old = PurePosixPath(other.casefold())
        if new.is_relative_to(old) or old.is_relative_to(new):
            raise InputError(f"That name is taken by {other}.")
    if len(present) >= MOST_FILES:
        raise InputError(f"A kata can have at most {MOST_FILES} files.")
    return name
