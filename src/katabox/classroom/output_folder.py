"""The output folder: the checks that are done, the outputs, and those of earlier runs."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from katabox.errors import InputError
from katabox.feedback.report import Report
from katabox.files.formats import parse_json
from katabox.files.writing import write_whole

from .filenames import EARLIER, MARKS, OUTPUT, STORE
from .marks import Mark, MarksFile, owner_of
from .plan import Student
from .stored import restored, stored

LIST_FORMAT = 1
CLASS = "class.json"


class LastClass(NamedTuple):
    assignment: str
    students: dict[str, str]  # Each one's key, by the name that marks.csv has for them.


class LastRun(NamedTuple):
    names: list[str]  # Of the files that it wrote.
    choices: list[str]  # What the teacher gave that changes scores, such as late work.


class WrittenFiles(NamedTuple):
    names: list[str]
    earlier: Path | None
    held: dict[str, str | None]  # Each old file that could not be moved, and where its new one is.


class OutputFolder:
    def __init__(self, path: Path) -> None:
        """Find out now, and not after the whole class, if it cannot be written."""
        self.path, self.store = path, path / STORE
        write_whole(self.store / ".gitignore", b"*\n")

    def report(self, key: str) -> Report | None:
        try:
            return restored((self.store / f"{key}.json").read_bytes())
        except OSError:
            return None

    def keep(self, key: str, report: Report) -> None:
        with suppress(OSError):  # It only saves time, so it must not cost this run its verdict.
            write_whole(self.store / f"{key}.json", stored(report))

    def marks_file(self) -> MarksFile:
        path = self.path / MARKS
        try:
            return MarksFile(path.read_bytes(), str(path))
        except FileNotFoundError:
            return MarksFile()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror or error}") from None

    def marks_for(
        self, students: Sequence[Student], assignment: str
    ) -> tuple[list[Mark], list[str]]:
        """Give each student a row in marks.csv, and return what is typed there, with warnings.

        A name there means whom it meant last time, even if a namesake has come or gone since.
        """
        file, last, warnings = self.marks_file(), self.last_class(), []
        names = {student.key: student.name for student in students}
        keys = {name: key for key, name in names.items()}
        known = keys | {key: key for key in names} | last.students
        owners = {typed: owner_of(typed, known) for typed in file.students}
        new_names = {typed: names.get(key, key) for typed, key in owners.items() if key}
        content = file.updated([Mark(student.name) for student in students], new_names)
        marks, path = MarksFile(content, file.name).marks, self.path / MARKS
        if marks and last.assignment not in ("", assignment):
            warnings.append(
                f"{path} was filled in for {last.assignment}. Are its marks still meant?"
            )
        try:
            if not path.exists() or path.read_bytes() != content:
                write_whole(path, content, durable=True)
        except OSError:  # Windows cannot replace a file that Excel has open.
            return marks, [*warnings, f"{path} is open in another program, so it gained no rows."]
        record = {"format": LIST_FORMAT, "assignment": assignment, "students": keys}
        write_whole(self.store / CLASS, json.dumps(record).encode())
        return marks, warnings

    def last_class(self) -> LastClass:
        try:
            record = parse_json((self.store / CLASS).read_bytes())
            students = {name: str(key) for name, key in record["students"].items()}
            return LastClass(str(record["assignment"]), students)
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return LastClass("", {})

    def left_off(self, choices: Sequence[str]) -> list[str]:
        """Return a warning for each of last time's choices that is not among these."""
        text = "Last time you gave {}, and now you have not. If it should count, give it again."
        return [text.format(each) for each in self.last_run().choices if each not in choices]

    def replace(
        self, files: Iterable[tuple[str, bytes]], choices: Sequence[str] = ()
    ) -> WrittenFiles:
        """Draft every file before any is moved, so that a full disk leaves the old ones whole."""
        for left_by_a_kill in self.store.glob("drafts-*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix="drafts-", dir=self.store) as folder:
            drafts: dict[str, Path] = {}
            for name, content in files:
                drafts[storable(name)] = draft = Path(folder, str(len(drafts)))
                draft.write_bytes(content)
            # Last time's gradebook, or a page for someone who has left, would now mislead.
            earlier, held = self.move_aside(dict.fromkeys([*drafts, *self.last_run().names]))
            places = {name: self.beside(name) if name in held else name for name in drafts}
            record = {"format": LIST_FORMAT, "names": [*places.values(), *held], "choices": choices}
            write_whole(self.store / "outputs.json", json.dumps(record).encode())
            for name, draft in drafts.items():
                (self.path / name).parent.mkdir(exist_ok=True)
                draft.replace(self.path / places[name])
        return WrittenFiles(
            list(places.values()), earlier, {name: places.get(name) for name in held}
        )

    def last_run(self) -> LastRun:
        try:
            record = parse_json((self.store / "outputs.json").read_bytes())
            names = [n for n in record["names"] if OUTPUT.match(n) and ".." not in Path(n).parts]
            return LastRun(names, list(map(str, record.get("choices", []))))
        except (OSError, ValueError, TypeError, KeyError):
            return LastRun([], [])

    def move_aside(self, names: Iterable[str]) -> tuple[Path | None, list[str]]:
        old = [name for name in names if os.path.lexists(self.path / name)]
        if not old:
            return None, []
        made = datetime.fromtimestamp((self.path / old[0]).lstat().st_mtime)
        stamps = (f"{made:%Y-%m-%d_%H-%M-%S}" + f"_{n}" * (n > 1) for n in count(1))
        earlier = next(p for p in (self.path / EARLIER / s for s in stamps) if not p.exists())
        held = []
        for name in old:
            (earlier / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (self.path / name).rename(earlier / name)
            except OSError:  # Windows cannot move a file that Excel has open.
                held.append(name)
        return earlier, held

    def beside(self, name: str) -> str:
        stem, _, ending = name.rpartition(".")
        names = (f"{stem} (new{f' {n}' * (n > 1)}).{ending}" for n in count(1))
        return next(name for name in names if not os.path.lexists(self.path / name))


def storable(name: str) -> str:
    """Where the locale has no letter of a student's name, store the name as UTF-8 all the same."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name
