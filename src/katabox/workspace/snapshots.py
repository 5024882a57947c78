"""The files of each step, stored as changes to those of an earlier one.

A record names its files, and those that it builds on, by their digests and not by their places.
So a repeated line, or two commands writing at once, cannot shift one step's changes onto another.
"""

from contextlib import suppress

from katabox.protocol.work import Work
from katabox.workspace.deltas import delta, rebuilt
from katabox.workspace.files import MOST_BYTES, digest
from katabox.workspace.journal import Entry, entries_in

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
