"""What is kept of each student between reading the download and writing the results."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from katabox import __version__
from katabox.errors import InputError, MachineError
from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL
from katabox.workspace.summary import Summary

from .likeness import is_the_reference, own_tests_print
from .submissions.collected import Found, collect
from .submissions.names import without_accents
from .submissions.scripts import Target
from .submissions.submission import Submission
from .submissions.uploads import Note

MOST_LISTED_FILES = 8
MOST_LISTED_CHARACTERS = 30_000


class Listing(NamedTuple):
    """A file as the pages show it."""

    name: str
    origin: str
    text: str
    is_cut: bool


@dataclass
class Piece:
    """A student's work on one kata."""

    key: str
    is_work: bool
    is_sure: bool
    notes: list[Note]
    listings: list[Listing]
    self_report: Summary | None
    is_reference: bool
    tests_print: str | None


@dataclass(eq=False)
class Student:
    name: str
    submission: Submission
    notes: list[Note]
    pieces: dict[str, Piece] = field(default_factory=dict)
    has_files: bool = True
    failure: str | None = None  # Why the machine could not read their files.
    started: bool = False  # Whether any kata's files were found, graded or not.
    set_aside: set[str] = field(default_factory=set)
    people: int = 1
    is_a_class: bool = False

    def keep_only(self, lessons: Sequence[Lesson]) -> None:
        """Settle the notes, now that it is known which katas are graded."""
        graded = [lesson.id for lesson in lessons]
        worked_on = [kata_id for kata_id, piece in self.pieces.items() if piece.is_work]
        if others := [k for k in worked_on if k not in (*graded, TUTORIAL.id)]:
            self.notes.append(
                Note(f"There is also work on {', '.join(others)}, which is not graded.")
            )
        self.pieces = {
            kata_id: self.pieces[kata_id] for kata_id in graded if kata_id in self.pieces
        }
        for lesson in lessons:
            piece = self.pieces.get(lesson.id)
            self.notes += piece.notes if piece else []
            if lesson.code_file in self.set_aside and not (piece and piece.is_work):
                text = (
                    f"The only work on {lesson.id} was set aside in attempts/, which is not graded."
                )
                self.notes.append(Note(text, is_doubt=True))
        self.notes = sorted(dict.fromkeys(self.notes), key=lambda note: not note.is_doubt)


def enrolled(submission: Submission, targets: Sequence[Target]) -> Student:
    student = Student(submission.row, submission, list(submission.notes))
    try:
        collected = collect(submission, targets)
        student.pieces = {
            target.id: piece_of(target.lesson, found, submission)
            for target in targets
            if (found := collected.katas.get(target.id))
        }
    except Exception as error:  # One submission must never stop the others.
        student.failure = str(as_failure(error))
        return student
    student.notes += collected.notes
    student.has_files, student.started = collected.has_files, bool(collected.katas)
    student.people, student.is_a_class = collected.people, collected.is_a_class
    student.set_aside = collected.set_aside
    return student


def as_failure(error: Exception) -> MachineError:
    is_worded = isinstance(error, InputError | OSError)
    return MachineError(str(error) if is_worded else f"katabox itself failed, with {error!r}")


def piece_of(lesson: Lesson, found: Found, owner: Submission) -> Piece:
    listings = [
        Listing(
            name, str(s.file), s.text[:MOST_LISTED_CHARACTERS], len(s.text) > MOST_LISTED_CHARACTERS
        )
        for name, s in list(found.scripts.items())[:MOST_LISTED_FILES]
    ]
    code = found.scripts.get(lesson.code_file)
    return Piece(
        key=key_of(lesson, found.work, owner),
        is_work=found.is_work,
        is_sure=found.is_sure,
        notes=found.notes,
        listings=listings,
        self_report=found.self_report,
        is_reference=code is not None and is_the_reference(lesson, code),
        tests_print=own_tests_print(lesson, found.scripts.values()),
    )


def key_of(lesson: Lesson, work: Work, owner: Submission | None) -> str:
    """No student's result stands in for another's, since their own code ran beside the check."""
    setting = __version__, sys.version_info[:2], owner and (owner.id, owner.name), lesson.text
    digest = sha256(ascii(setting).encode())
    for name, content in sorted(work.items()):
        digest.update(ascii((name, len(content))).encode() + content)
    return digest.hexdigest()[:32]


def with_distinct_names(students: Sequence[Student]) -> list[Student]:
    """Two students of one name are told apart by their ids, or else by a number."""
    counts = Counter(student.name for student in students)
    taken = {name for name, count in counts.items() if count == 1}
    for student in (student for student in students if counts[student.name] > 1):
        name, number = student.name, 1
        if student.submission.id:
            student.name = f"{name} ({student.submission.id})"
        else:
            text = f"{counts[name]} submissions have the name {name}, and each has a row."
            student.notes.insert(0, Note(text, is_doubt=True, is_private=True))
        while student.name in taken:
            student.name = f"{name} ({(number := number + 1)})"
        taken.add(student.name)
    return sorted(
        students, key=lambda student: (without_accents(student.name).casefold(), student.name)
    )
