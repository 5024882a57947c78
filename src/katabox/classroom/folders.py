"""A download on disk."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from katabox.errors import InputError
from katabox.files.archives import Entry, cause_of
from katabox.files.names import is_clutter, tidy_path
from katabox.files.text import decode
from katabox.workspace.layout import STATE

from .plan import Plan
from .submissions.downloads import Download, download_in
from .submissions.uploads import DEEPEST_FOLDER

DEEPEST_LISTED = DEEPEST_FOLDER + 20  # Room for the folders around a student's own.


@contextmanager
def opened_download(path: Path, *, is_one_student: bool = False) -> Iterator[Download]:
    path = path.resolve()
    name = readable(path.name)
    if path.is_dir():
        yield Download(name, list(entries_in(path, path)))
    elif is_one_student:
        yield Download(name, [Entry(name, path.stat().st_size, partial(open_file, path))])
    else:
        with path.open("rb") as archive:
            yield download_in(name, archive)


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def readable(path: str) -> str:
    if os.name != "nt":
        path = decode(os.fsencode(path)).text
    return tidy_path(path.encode(errors="replace").decode())


def entries_in(folder: Path, root: Path) -> Iterator[Entry]:
    for path in sorted(folder.iterdir()):
        name = readable(path.relative_to(root).as_posix())
        try:
            yield from entries_at(path, name, root)
        except OSError as error:
            yield Entry(f"{name}/", fault=cause_of(error))


def entries_at(path: Path, name: str, root: Path) -> Iterator[Entry]:
    status, opener = path.lstat(), partial(open_file, path)
    if stat.S_ISLNK(status.st_mode):
        target = Path(os.path.realpath(path))
        if target.is_relative_to(root) and target.is_file():
            inside = readable(target.relative_to(root).as_posix())
            yield Entry(name, target.stat().st_size, opener, link=inside)
        else:
            yield Entry(name + "/" * path.is_dir(), link="")
    elif stat.S_ISREG(status.st_mode):
        yield Entry(name, status.st_size, opener)
    elif stat.S_ISDIR(status.st_mode):
        yield Entry(f"{name}/")
        if not is_never_needed(path.name) and name.count("/") < DEEPEST_LISTED:
            yield from entries_in(path, root)


def is_never_needed(folder: str) -> bool:
    """A Moodle folder begins with a dot when its student has only one name."""
    return folder != STATE and not folder.startswith(". ") and is_clutter(f"{folder}/")


def place_within(root: Path, path: Path | None) -> str:
    """Return a folder's path as an entry of the download has it, or "" if it lies elsewhere."""
    root, path = root.resolve(), path and path.resolve()
    return (
        f"{readable(path.relative_to(root).as_posix())}/" if path and root in path.parents else ""
    )


def without_folder(download: Download, root: Path, out: Path | None) -> Download:
    """A folder that was made for the results, and is still empty, is no student."""
    place = place_within(root, out)
    if not place or any(e.path.startswith(place) and e.path != place for e in download.entries):
        return download
    return download._replace(entries=[entry for entry in download.entries if entry.path != place])


def check_outside(plan: Plan, root: Path, out: Path | None) -> None:
    """No student can then have put anything among the results that a later run trusts."""
    place = place_within(root, out)
    parts = (part for student in plan.students for part in student.submission.parts)
    if any(part.entry.path.endswith("/") and place.startswith(part.entry.path) for part in parts):
        raise InputError(f"{out} is in a submission, and those are never changed")
