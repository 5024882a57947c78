"""Bringing a hand-in's work into a workspace, kata by kata. No file of either side is lost.

The newer work goes in the kata's folder, and the other is kept under attempts/. It is kept before
anything is replaced, so after a kill the same merge can run again, and ends as it would have.
"""

import os
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from katabox.files.writing import create, write_whole
from katabox.messages import Message, say
from katabox.packs import Kata
from katabox.protocol.work import Work

from .create import keep_time, local, refuse_to_replace
from .files import work_files
from .handin import Handin
from .history import History, last_time_in, local_time, seconds_of, time_of_step
from .journal import content_of, entries_in
from .layout import ATTEMPTS, KEPT, PASS_MARK, STATEMENT, kata_of, log_path, snapshots_path
from .workspace import Workspace, draft_folder, move_contents

KEPT_LOG = "katabox-history.jsonl"
Outcome = Literal["added", "same", "theirs", "ours", "unknown"]
SENTENCES: dict[Outcome, str] = {
    "added": "{kata}: added from the file.",
    "same": "{kata}: the file has nothing new.",
    "theirs": "{kata}: the file's work{theirs} is newer than what was here{ours}, so it is in use.",
    "ours": "{kata}: the work here{ours} is newer than the file's{theirs}, so it stays in use.",
    "unknown": "{kata}: this kata is not in the assignment here.",
}


class Merged(NamedTuple):
    """What became of one kata. "Ours" is the workspace's work, and "theirs" the file's."""

    kata: str
    outcome: Outcome
    ours_time: str = ""  # In ISO form, if it is known.
    theirs_time: str = ""
    kept: str | None = None  # The folder that has the work which is not in use.
    kept_had_passed: bool = False

    @property
    def text(self) -> Message:
        times = (local_time(time) for time in (self.ours_time, self.theirs_time))
        ours, theirs = (f" ({time})" if time else "" for time in times)
        text = SENTENCES[self.outcome]
        if self.kept:
            text += " The other" if self.outcome in ("ours", "theirs") else " Its work"
            text += ", which had passed," * self.kept_had_passed + " is kept in {kept}/."
        return say(text, kata=self.kata, ours=ours, theirs=theirs, kept=self.kept)


class Side(NamedTuple):
    """One side's work on a kata."""

    work: Work
    mark: bytes
    log: bytes
    changed: str  # When, in ISO form, if it is known.

    def has_checked(self, work: Work) -> bool:
        return bool(time_of_step(self.log, work))

    def as_kept(self) -> dict[str, bytes]:
        records = {PASS_MARK: self.mark, KEPT_LOG: self.log}
        return {name: content for name, content in records.items() if content} | dict(self.work)


def merge(workspace: Workspace, katas: list[Kata], handin: Handin) -> list[Merged]:
    """Merge the hand-in's work into these katas of the workspace."""
    known, results = {kata.id: kata for kata in katas}, []
    for kata_id in handin.katas:
        if kata := known.get(kata_id):
            results.append(merge_kata(workspace, kata, handin))
            continue
        for _, files in attempts_in(handin, kata_id):
            keep(workspace, kata_id, files)
        kept = keep(workspace, kata_id, side_in(handin, kata_id).as_kept())
        results.append(Merged(kata_id, "unknown", kept=f"{ATTEMPTS}/{kept.name}"))
    return results


def merge_kata(workspace: Workspace, kata: Kata, handin: Handin) -> Merged:
    name, history = workspace.name(kata), workspace.history(kata)
    ours, theirs = side_here(workspace, kata), side_in(handin, kata.id)
    outcome = outcome_of(workspace, kata, ours, theirs)
    takes_theirs = outcome in ("added", "theirs") or (
        ours.work == theirs.work and set(ours.log.splitlines()) <= set(theirs.log.splitlines())
    )
    used, other = (theirs, ours) if takes_theirs else (ours, theirs)
    for suffix, files in attempts_in(handin, kata.id):
        keep(workspace, name, files, suffix if takes_theirs else None)
    given = workspace.starting_files(kata, other.work)
    has_more = any(c not in (used.work.get(n), given.get(n)) for n, c in other.work.items())
    has_attempts = any(entry.get("event") == "again" for entry in entries_in(only_in(other, used)))
    kept = keep(workspace, name, other.as_kept()) if has_more or has_attempts else None

    if takes_theirs and ours.work != theirs.work:
        history.mark.unlink(missing_ok=True)
        clear(workspace.folder(kata), ours.work, kept)
    join_histories(history, used, other, handin.files.get(snapshots_path(kata.id), b""))
    if takes_theirs:
        write_work(workspace.folder(kata), theirs)
    if theirs.mark and (takes_theirs or ours.work == theirs.work):
        create(history.mark, theirs.mark)
    place = f"{ATTEMPTS}/{kept.name}" if kept else None
    return Merged(name, outcome, ours.changed, theirs.changed, place, bool(kept and other.mark))


def outcome_of(workspace: Workspace, kata: Kata, ours: Side, theirs: Side) -> Outcome:
    """Histories are asked before clocks, since two computers' clocks may disagree."""
    if ours.work == theirs.work:
        return "same"
    if workspace.is_untouched(kata, theirs.work) and ours.work:
        return "same"
    if is_within(ours.work, theirs.work):
        return "added"
    is_ours_earlier, is_theirs_earlier = (
        theirs.has_checked(ours.work),
        ours.has_checked(theirs.work),
    )
    if workspace.is_untouched(kata, ours.work):
        return "ours" if is_theirs_earlier else "added"
    kept = map(files_under, workspace.kept_folders(workspace.name(kata)))
    if any(ours.work.items() < only_work(files).items() for files in kept):
        return "theirs"  # A merge that was killed had kept ours, and begun to clear it away.
    if is_ours_earlier != is_theirs_earlier:
        return "theirs" if is_ours_earlier else "ours"
    return "theirs" if seconds_of(theirs.changed) > seconds_of(ours.changed) else "ours"


def is_within(part: Work, whole: Work) -> bool:
    return part.items() <= whole.items()


def only_work(files: Work) -> Work:
    return {name: files[name] for name in files if name not in (PASS_MARK, KEPT_LOG)}


def side_here(workspace: Workspace, kata: Kata) -> Side:
    history, work = workspace.history(kata), files_under(workspace.folder(kata))
    mark, log = content_of(history.mark), content_of(history.log.path)
    return Side(work, mark, log, workspace.last_changed(kata))


def side_in(handin: Handin, kata_id: str) -> Side:
    work, log = inside(handin.files, kata_id), handin.files.get(log_path(kata_id), b"")
    mark = work.pop(PASS_MARK, b"")
    # A released hand-in has no times but its steps', so an edit after the last is taken to be then.
    changed = handin.changed.get(kata_id) or time_of_step(log, work) or last_time_in(log)
    return Side(work, mark, log, changed)


def files_under(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in work_files(folder)}


def inside(files: Mapping[str, bytes], folder: str) -> dict[str, bytes]:
    paths = (path for path in files if path.startswith(f"{folder}/"))
    return {local(path.removeprefix(f"{folder}/")): files[path] for path in paths}


def attempts_in(handin: Handin, kata_id: str) -> Iterator[tuple[str, Work]]:
    """Yield the files of each folder that was set aside, with what its name adds to the kata's."""
    prefix = f"{ATTEMPTS}/{kata_id}"
    paths = (path for path in handin.files if path.startswith(prefix) and kata_of(path) == kata_id)
    for suffix in sorted({path.removeprefix(prefix).partition("/")[0] for path in paths}):
        yield suffix, inside(handin.files, prefix + suffix)


def keep(workspace: Workspace, name: str, files: Work, suffix: str | None = None) -> Path:
    """Put the files in a folder under attempts/, unless one has them already, and return it."""
    work, attempts = only_work(files), workspace.make_attempts()
    for folder in sorted(attempts.glob(f"{name}-*")):
        is_its_own = kata_of(f"{ATTEMPTS}/{folder.name}/{STATEMENT}") == name
        if is_its_own and is_within(work, files_under(folder)):
            return folder
    aside = attempts / f"{name}{suffix}"
    if suffix is None or os.path.lexists(aside):
        folders = (attempts / f"{name}{KEPT}{number}" for number in count(1))
        aside = next(folder for folder in folders if not os.path.lexists(folder))
    with draft_folder(aside) as draft:
        for file, content in files.items():
            refuse_to_replace(draft / file, content)
            write_whole(draft / file, content, durable=True)
        draft.rename(aside)
    return aside


def clear(folder: Path, work: Work, kept: Path | None) -> None:
    """Without a kept copy, each file is one that the kata gives, or that is about to come back."""
    if kept and folder.is_dir():
        move_contents(folder, kept)
    for name in work:
        (folder / name).unlink(missing_ok=True)


def write_work(folder: Path, side: Side) -> None:
    for name, content in side.work.items():
        refuse_to_replace(folder / name, content)  # On some disks Notes.txt is notes.txt.
        create(folder / name, content)
    keep_time(work_files(folder), side.changed)


def only_in(side: Side, other: Side) -> bytes:
    known = set(other.log.splitlines())
    return b"".join(line + b"\n" for line in side.log.splitlines() if line not in known)


def join_histories(history: History, used: Side, other: Side, their_snapshots: bytes) -> None:
    """The steps are those of the work in use. A hint or a solution counts on either side."""
    stored = content_of(history.snapshots.path).splitlines()
    known = set(stored)
    write_lines(
        history.snapshots.path, stored + [s for s in their_snapshots.splitlines() if s not in known]
    )
    helps = [
        line
        for line in only_in(other, used).splitlines()
        if any(entry.get("event") in ("hint", "solution") for entry in entries_in(line))
    ]
    history.log.bookmark.unlink(missing_ok=True)
    write_lines(history.log.path, used.log.splitlines() + helps)


def write_lines(path: Path, lines: list[bytes]) -> None:
    if (content := b"".join(line + b"\n" for line in lines)) != content_of(path):
        write_whole(path, content, durable=True)
