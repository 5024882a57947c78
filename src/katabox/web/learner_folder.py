"""The page stores a learner's files. For one call they are laid out as a workspace's folder."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from katabox.app.practise import CheckCache, Practice
from katabox.packs import BUILT_IN, Kata, Pack
from katabox.workspace.handin import belongs
from katabox.workspace.history import seconds_of
from katabox.workspace.layout import CACHE
from katabox.workspace.settings import Settings, Shelf
from katabox.workspace.workspace import Workspace, named

BOOKMARKS: dict[str, bytes] = {}  # They keep a long history quick, and are never stored.
CHECKS = CheckCache()

Changes = dict[str, bytes | None]  # None for a file that is gone.


class Kept(NamedTuple):
    """The assignment, if any, and those files that a call needs, by their paths from the root."""

    assignment: bytes | None
    files: dict[str, bytes]
    current: str | None = None  # The kata that was last worked on.
    changed: Mapping[
        str, str
    ] = {}  # When each kata was last edited, in ISO form, if that is known.

    @property
    def pack(self) -> Pack:
        return pack_of(self.assignment)

    def kata(self, kata_id: str) -> Kata:
        return named(self.pack, kata_id)


@lru_cache(maxsize=4)
def pack_of(assignment: bytes | None) -> Pack:
    if assignment is None:
        return BUILT_IN
    from katabox.packs.assignment import read_assignment

    return read_assignment(assignment, "assignment")


class StoredWorkspace(Workspace):
    def __init__(self, root: Path, kept: Kept) -> None:
        super().__init__(root, Settings((Shelf(kept.pack),), commits=False))
        self.current, self.changed = kept.current, kept.changed

    def last_touched(self, kata: Kata) -> int:
        """A browser stores no file times. So the current kata is the latest, and the rest tie."""
        return int(kata.id == self.current)

    def last_saved(self, kata: Kata) -> float:
        return seconds_of(self.changed.get(kata.id, ""))


@contextmanager
def laid_out(kept: Kept) -> Iterator[Practice]:
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        write_all(root, kept.files)
        write_all(root / CACHE, BOOKMARKS)
        yield Practice(StoredWorkspace(root, kept), CHECKS)
        BOOKMARKS.update(read_all(root / CACHE))


def changes_in(practice: Practice, kept: Kept) -> Changes:
    """Return what the page must store, so that it has what the folder has."""
    now = worth_keeping(read_all(practice.workspace.root))
    gone = worth_keeping(kept.files).keys() - now.keys()
    return dict.fromkeys(gone) | {p: now[p] for p in now if kept.files.get(p) != now[p]}


def worth_keeping(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What a hand-in would hold, but for the settings and the assignment at the root."""
    return {path: files[path] for path in files if "/" in path and belongs(PurePosixPath(path))}


def write_all(root: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def read_all(root: Path) -> dict[str, bytes]:
    paths = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
