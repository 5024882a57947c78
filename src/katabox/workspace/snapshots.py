"""The files of each step, stored as changes to those of an earlier one.

A record names its files, and those that it builds on, by their digests and not by their places.
So a repeated line, or two commands writing at once, cannot shift one step's changes onto another.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress

from katabox.protocol.work import Work

from .files import MOST_BYTES, digest
from .journal import Entry, entries_in

Piece = list[int] | str | dict[str, str]
"""`[start, stop]` of the earlier bytes, new text, or `{"base64": ...}` for other new bytes."""

SHORTEST_COPY = 12  # Naming a shorter stretch takes more room than repeating it.


def delta(old: bytes, new: bytes) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for place, start, length in shared_stretches(old, new):
        if length >= SHORTEST_COPY:
            pieces += [literal(new[done:place]), [start, start + length]]
            done = place + length
    return [piece for piece in (*pieces, literal(new[done:])) if piece]


def shared_stretches(old: bytes, new: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield a place in the new bytes, one in the old, and how far they agree from there."""
    head = shared_length(old, 0, new, 0)
    tail = shared_length(old[head:][::-1], 0, new[head:][::-1], 0)
    yield 0, 0, head
    old_body, new_body = old[: len(old) - tail], new[: len(new) - tail]
    starts: dict[bytes, int] = {}
    for start, line in lines_from(old_body, head):
        starts.setdefault(line, start)
    done = head
    for place, line in lines_from(new_body, head):
        if place >= done and line in starts:
            length = shared_length(old_body, starts[line], new_body, place)
            yield place, starts[line], length
            done = place + length
    yield len(new_body), len(old_body), tail


def lines_from(content: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    for line in content[place:].splitlines(keepends=True):
        yield place, line
        place += len(line)


def shared_length(old: bytes, start: int, new: bytes, place: int) -> int:
    """Compare in strides that double while they agree, since a byte at a time is slow."""
    length, stride = 0, 1
    while stride:
        ahead = old[start + length : start + length + stride]
        if len(ahead) == stride and new.startswith(ahead, place + length):
            length, stride = length + stride, stride * 2
        else:
            stride //= 2
    return length


def literal(content: bytes) -> Piece:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(content).decode()}


def rebuilt(old: bytes, pieces: list[Piece], most_bytes: int) -> bytes:
    new = bytearray()
    for piece in pieces:
        if isinstance(piece, list):
            start, stop = piece
            new += old[start:stop]
        else:
            new += piece.encode() if isinstance(piece, str) else b64decode(piece["base64"])
        if len(new) > most_bytes:
            raise ValueError("the pieces make more than a check could have read")
    return bytes(new)


DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
MOST_REMEMBERED_BYTES = 100_000_000


def changes(old: Work, new: Work) -> Entry:
    """For each name that differs: None if it is gone, the name that it had, or its pieces."""
    names = {content: name for name, content in old.items()}
    return dict.fromkeys(name for name in old if name not in new) | {
        name: names.get(content) or delta(old.get(name, b""), content)
        for name, content in new.items()
        if old.get(name) != content
    }


def changed(old: Work, differences: Entry) -> Work:
    new = {name: content for name, content in old.items() if name not in differences}
    room = MOST_BYTES - size_of(new)
    for name, change in differences.items():
        if change is not None:
            is_renamed = isinstance(change, str)
            new[name] = old[change] if is_renamed else rebuilt(old.get(name, b""), change, room)
            room -= len(new[name])
    if room < 0:
        raise ValueError("the files are larger than a check could have read")
    return new


def size_of(work: Work) -> int:
    return sum(map(len, work.values()))


class Latest:
    """The stored files that the next record will build on."""

    def __init__(self, files: str | None = None, whole: Entry | None = None) -> None:
        self.files = files
        self.work = changed({}, whole or {})

    def record_of(self, files: str, work: Work) -> Entry:
        return {"files": files, "base": self.files, "changes": changes(self.work, work)}

    def add(self, entry: Entry) -> None:
        with suppress(*DAMAGE):
            if entry["base"] == self.files:
                self.files, self.work = str(entry["files"]), changed(self.work, entry["changes"])

    def as_json(self) -> Entry:
        return {"files": self.files, "whole": changes({}, self.work)}


class Snapshots:
    """Every stored step's files, rebuilt when they are asked for."""

    def __init__(self, journal: bytes) -> None:
        self.records: dict[str, Entry] = {}
        self.known: dict[str | None, Work] = {None: {}}
        for entry in entries_in(journal):
            with suppress(*DAMAGE):
                if entry["base"] is None or entry["base"] in self.records:
                    self.records.setdefault(entry["files"], entry)

    def work(self, files: str) -> Work | None:
        """Return the files with this digest, or None if they were not kept or are damaged."""
        try:
            work = self.rebuild(files)
        except DAMAGE:
            return None
        if len(self.known) * size_of(work) > MOST_REMEMBERED_BYTES:
            self.known = {None: {}}
        self.known[files] = work
        return work if digest(work) == files else None

    def rebuild(self, files: str | None) -> Work:
        chain = []
        while files not in self.known:
            chain.append(self.records[str(files)])
            files = chain[-1]["base"]
        work = self.known[files]
        for record in reversed(chain):
            work = changed(work, record["changes"])
        return work
