"""A download as a browser gives it. As on disk, a file is read only when grading needs it."""

import io
from functools import partial
from typing import IO, BinaryIO, NamedTuple

from katabox.classroom.folders import DEEPEST_LISTED, is_never_needed
from katabox.classroom.submissions.downloads import Download, download_in
from katabox.files.archives import Entry
from katabox.files.names import tidy_path

from ..calls import exposed


class DroppedFile(NamedTuple):
    path: str
    file: BinaryIO | None  # None if it cannot be needed.


class Dropped(NamedTuple):
    """One archive, or else what a folder holds."""

    name: str
    archive: BinaryIO | None
    files: list[DroppedFile]


class DroppedStream(io.RawIOBase):
    """One pass over a dropped file. Closing it leaves the file open for the next."""

    def __init__(self, file: BinaryIO) -> None:
        self.file, self.place = file, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.file.seek(self.place)
        self.place = self.file.seek(offset, whence)
        return self.place

    def read(self, size: int = -1) -> bytes:
        self.file.seek(self.place)
        self.place += len(content := self.file.read(size))
        return content


@exposed
def may_be_needed(paths: list[str]) -> list[bool]:
    """Say which files the page should hand over: `.git` alone may hold thousands."""
    return list(map(is_listed, paths))


def is_listed(path: str) -> bool:
    folders = path.removesuffix("/").split("/")[:-1]
    return len(folders) <= DEEPEST_LISTED and not any(map(is_never_needed, folders))


def download_from(dropped: Dropped) -> Download:
    if dropped.archive:
        return download_in(dropped.name, stream_of(dropped.archive))
    # A browser gives only files, so their folders are put back.
    folders = {folder for path, _ in dropped.files for folder in folders_of(path)}
    entries = [Entry(tidy_path(folder)) for folder in folders if is_listed(folder)]
    entries += [entry_of(path, file) for path, file in dropped.files if file and is_listed(path)]
    return Download(dropped.name, sorted(entries, key=lambda entry: entry.path.split("/")))


def folders_of(path: str) -> list[str]:
    return [path[: place + 1] for place, letter in enumerate(path) if letter == "/"]


def entry_of(path: str, file: BinaryIO) -> Entry:
    return Entry(tidy_path(path), file.seek(0, io.SEEK_END), partial(stream_of, file))


def stream_of(file: BinaryIO) -> IO[bytes]:
    return DroppedStream(file)  # type: ignore[return-value]
