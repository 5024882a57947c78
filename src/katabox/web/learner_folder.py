"""The page stores a learner's files. For one call they are laid out as a workspace's folder."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from katabox.errors import InputError
from katabox.packs import BUILT_IN, Kata, Pack
from katabox.workspace.layout import STATE
from katabox.workspace.workspace import named

BOOKMARKS: dict[str, bytes] = {}  # They keep a long history quick, and are never stored.

Changes = dict[str, bytes | None]  # None for a file that is gone.


class Kept(NamedTuple):
    """The assignment, if any, and those files that a call needs, by their paths from the root."""

    assignment: bytes | None
    files: dict[str, bytes]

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


@contextmanager
def laid_out(kept: Kept) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        write_all(root, kept.files)
        write_all(root / STATE / "cache", BOOKMARKS)
        try:
            yield root
        except InputError as error:  # The folder means nothing to the learner.
            raise type(error)(str(error).replace(f"{root}/", "")) from None
        BOOKMARKS.update(read_all(root / STATE / "cache"))


def changes_in(root: Path, kept: Kept) -> Changes:
    """Return what the page must store, so that it has what the folder has."""
    now = worth_keeping(read_all(root))
    gone = worth_keeping(kept.files).keys() - now.keys()
    return dict.fromkeys(gone) | {p: now[p] for p in now if kept.files.get(p) != now[p]}


def worth_keeping(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What a hand-in would hold, but for the settings and the assignment at the root."""
    from katabox.workspace.handin import belongs

    return {path: files[path] for path in files if "/" in path and belongs(PurePosixPath(path))}


def write_all(root: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def read_all(root: Path) -> dict[str, bytes]:
    paths = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
