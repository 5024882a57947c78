"""A file of one JSON object a line, which is only ever appended to."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Protocol, TypeVar

from katabox.files.formats import parse_json
from katabox.files.writing import write_whole

Entry = dict[str, Any]

JOURNAL_FORMAT = 1
BOOKMARK_FORMAT = 1
LANDMARK_BYTES = 300


class Tally(Protocol):
    """What a journal's entries add up to."""

    def add(self, entry: Entry) -> None: ...

    def as_json(self) -> Entry: ...


T = TypeVar("T", bound=Tally)


def entries_in(content: bytes) -> Iterator[Entry]:
    """Read past any line that is damaged, as one is when a kill cuts it short."""
    for line in content.splitlines():
        try:
            entry = parse_json(line)
        except ValueError:
            continue
        if isinstance(entry, dict):
            yield entry


def content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""


def append_entry(path: Path, entry: Entry) -> None:
    line = json.dumps({"format": JOURNAL_FORMAT, **entry}, ensure_ascii=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        is_torn = landmark(file, file.seek(0, os.SEEK_END))[-1:] not in ("", "\n")
        file.seek(0, os.SEEK_END)
        # One write, so that two commands at once cannot mix their lines.
        file.write(b"\n" * is_torn + line.encode(errors="backslashreplace") + b"\n")


class Journal:
    """A bookmark holds the tally so far, so that a long journal is as quick as a short one."""

    def __init__(self, path: Path, bookmark: Path) -> None:
        self.path = path
        self.bookmark = bookmark

    def append(self, entry: Entry) -> None:
        append_entry(self.path, entry)

    def tally(self, make: Callable[..., T]) -> T:
        """Add up the entries. `make()` is the empty tally, and `make(**saved)` a saved one."""
        if not self.path.exists():
            return make()
        with self.path.open("rb") as file:
            tally, place = self.resume(file, make)
            file.seek(place)
            unread = file.read()
            for entry in entries_in(unread):
                tally.add(entry)
            if unread.endswith(b"\n"):
                self.keep_place(file, place + len(unread), tally)
        return tally

    def resume(self, file: BinaryIO, make: Callable[..., T]) -> tuple[T, int]:
        """Trust the bookmark only if the journal still reads the same just before it."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = parse_json(self.bookmark.read_bytes())
            place = saved["place"]
            if (saved["format"], saved["after"]) == (BOOKMARK_FORMAT, landmark(file, place)):
                return make(**saved["tally"]), place
        return make(), 0

    def keep_place(self, file: BinaryIO, place: int, tally: Tally) -> None:
        saved = {"place": place, "after": landmark(file, place), "tally": tally.as_json()}
        with suppress(OSError):  # It only saves time.
            write_whole(self.bookmark, json.dumps({"format": BOOKMARK_FORMAT, **saved}).encode())


def landmark(file: BinaryIO, place: int) -> str:
    start = file.seek(max(0, place - LANDMARK_BYTES))
    return file.read(place - start).decode("latin-1")
