"""From a plan and its checks' outcomes to everybody's grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import KataFaultError
from katabox.feedback.report import (
    PASSED,
    CodeVerdict,
    MistakesVerdict,
    Problem,
    Report,
    TestsVerdict,
    Verdict,
)
from katabox.messages import Message, joined, say
from katabox.packs.lesson import Lesson

from .gradebook import Export, Person
from .plan import Piece, Plan, Student, reference_key
from .scores import ScorePart, Weights, breakdown, total_of
from .submissions.submission import Note

CheckResult = Report | Message  # A message says why the machine gave no verdict.
MEND_THE_PACK = action("run `kata pack check` on its pack", "tell whoever wrote it")


@dataclass(frozen=True)
class Grade:
    lesson: Lesson
    piece: Piece | None  # None if it was not handed in.
    report: Report
    parts: Sequence[ScorePart] = ()
    failure: Message | None = None  # Why the machine gave no verdict.

    @cached_property
    def score(self) -> int | None:
        return None if self.failure else total_of(self.parts)


class StudentGrades(NamedTuple):
    student: Student
    grades: list[Grade]

    @property
    def total(self) -> float | None:
        """The mean of the scores. While one of them is unknown, so is this."""
        scores = [grade.score for grade in self.grades if grade.score is not None]
        is_known = len(scores) == len(self.grades) and not self.student.failure
        return round(sum(scores) / (len(scores) or 1), 2) if is_known else None


class NotChecked(NamedTuple):
    student: str
    katas: list[str]
    reason: Message

    @property
    def text(self) -> Message:
        return joined([", ".join([self.student, *self.katas]), self.reason], ": ")


@dataclass
class ClassResults:
    plan: Plan
    weights: Weights
    rows: list[StudentGrades]
    notes: list[Note]  # About the class as a whole.
    missing: list[str]
    gradebook: bytes | None = field(default=None, repr=False)

    @property
    def failures(self) -> list[NotChecked]:
        katas: dict[tuple[str, Message], list[str]] = {}
        for student, grades in self.rows:
            for grade in grades:
                if grade.failure:
                    katas.setdefault((student.name, grade.failure), []).append(grade.lesson.id)
        return [NotChecked(name, ids, reason) for (name, reason), ids in katas.items()]

    @property
    def late(self) -> list[str]:
        return [student.name for student, _ in self.rows if student.submission.is_late]


def results_of(
    plan: Plan, outcomes: Mapping[str, CheckResult], weights: Weights, export: Export | None = None
) -> ClassResults:
    """`outcomes` are by their checks' keys. A check that has none gets no score, and never 0."""
    rows = [
        StudentGrades(
            student, [grade_of(student, lesson, outcomes, weights) for lesson in plan.lessons]
        )
        for student in plan.students
    ]
    missing = [student.name for student in plan.students if not student.has_files]
    results = ClassResults(plan, weights, rows, list(plan.notes), missing)
    if export:
        fill_in(export, results)
    return results


def grade_of(
    student: Student, lesson: Lesson, outcomes: Mapping[str, CheckResult], weights: Weights
) -> Grade:
    piece = student.pieces.get(lesson.id)
    if student.failure:
        return Grade(lesson, piece, unchecked(lesson, student.failure), failure=student.failure)
    if piece is None:
        doubts = [note.text for note in student.notes if note.is_doubt and not note.is_private]
        reason = joined([say("{file} was not found.", file=lesson.code_file), *doubts])
        return Grade(lesson, None, unchecked(lesson, reason))
    not_run = say("the check did not run")
    report, reference = (outcomes.get(key, not_run) for key in (piece.key, reference_key(lesson)))
    if isinstance(report, Report) and isinstance(reference, Report):
        parts = breakdown(report, left_to_catch(lesson, reference), weights)
        return Grade(lesson, piece, report, parts)
    failure = Message(report if isinstance(reference, Report) else reference)
    return Grade(lesson, piece, unchecked(lesson, failure), failure=failure)


def left_to_catch(lesson: Lesson, reference: Report) -> list[str]:
    """The reference's check with the first test also proves that the kata works here."""
    if (
        reference.code.status != PASSED
        or not reference.mistakes.missed
        or not reference.tests.valid
    ):
        raise KataFaultError(
            say("the kata {kata} has a fault: {mend}", kata=lesson.id, mend=MEND_THE_PACK)
        )
    return reference.mistakes.missed


def unchecked(lesson: Lesson, reason: Message) -> Report:
    return Report(
        lesson.id,
        Verdict(could_run=False),
        CodeVerdict([Problem(reason)], cases_written=len(lesson.written_cases), is_broken=True),
        TestsVerdict(could_run=False),
        MistakesVerdict(could_run=False, total=len(lesson.mistakes_to_catch)),
    )


def fill_in(export: Export, results: ClassResults) -> None:
    matching = export.match([person_of(student) for student, _ in results.rows])
    percents = {
        match: row.total
        for match, row in zip(matching.rows, results.rows, strict=True)
        if match and row.student.has_files and row.total is not None
    }
    filled = export.filled(percents)
    results.gradebook = filled.content
    results.missing += [row.name for row in matching.missing]
    results.notes += [Note(text, is_doubt=True) for text in matching.problems]
    results.notes += map(Note, filled.notes)


def person_of(student: Student) -> Person:
    submission = student.submission
    has_id = submission.id and submission.platform.gradebook_has_id
    own_id = submission.id if has_id else None
    return Person(submission.name, own_id, submission.platform.name, student.name)
