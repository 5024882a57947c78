"""Grading as the page shows it: the plan, the progress, and the files that `kata grade` writes."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from katabox.app.grade import Grading, MemoryStore, Standing
from katabox.classroom.filenames import FEEDBACK
from katabox.classroom.plan import Plan
from katabox.classroom.reports import outputs
from katabox.classroom.reports.pages import band, points
from katabox.classroom.results import Grade, StudentGrades
from katabox.classroom.scores import Weights, read_weights
from katabox.classroom.submissions.submission import Note
from katabox.errors import InputError
from katabox.files.archives import zipped
from katabox.files.text import harmless
from katabox.messages import Message

from ..calls import Batches, exposed, report_progress
from ..learner_folder import pack_of
from .downloads import Dropped, download_from
from .gradebooks import GradebookChoice, export_of


class ClassRemark(NamedTuple):
    student: str  # "" when it is about the whole class.
    text: Message


class ClassProgress(NamedTuple):
    done: int  # Of students' checks, as are the total and those kept from an earlier run.
    total: int
    kept: int
    activity: str
    standings: list[Standing]  # In the order of the plan's students.


class ClassPlan(NamedTuple):
    number: int  # Later calls give it back, so that they cannot act on another class.
    recognised: str
    students: list[str]
    katas: list[str]
    warnings: list[ClassRemark]
    progress: ClassProgress  # Before any check.


class ScoreCell(NamedTuple):
    text: str  # "" when the machine gave no verdict.
    band: str  # The report's: full, high, middle, low, absent or unchecked.
    reason: str


class ScoreRow(NamedTuple):
    student: str
    scores: list[ScoreCell]
    total: ScoreCell
    is_late: bool
    feedback: str  # The path of their page among the files.


class ClassGrades(NamedTuple):
    title: str
    katas: list[str]
    rows: list[ScoreRow]
    failures: list[Message]
    warnings: list[ClassRemark]
    notes: list[ClassRemark]
    late: list[str]
    missing: list[str]
    files: dict[str, bytes]
    all_files: bytes  # A zip.


numbers = count(1)
verdicts = MemoryStore()  # Of every download since the page was opened.
latest: dict[int, Grading] = {}


def grading_of(plan: int) -> Grading:
    if plan not in latest:
        raise InputError("the download or the katas have changed: grade the class again")
    return latest[plan]


@exposed
def plan(dropped: Dropped, assignment: bytes | None, katas: list[str]) -> ClassPlan:
    latest.clear()
    grading = Grading(download_from(dropped), pack_of(assignment), katas)
    latest[number := next(numbers)] = grading
    planned = grading.plan
    unread = [ClassRemark(harmless(s.name), s.failure) for s in planned.students if s.failure]
    return ClassPlan(
        number,
        planned.recognised,
        [harmless(student.name) for student in planned.students],
        [lesson.id for lesson in planned.lessons],
        unread + remarks(planned, planned.notes, are_doubts=True),
        progress_of(grading),
    )


def remarks(plan: Plan, on_the_class: list[Note], *, are_doubts: bool) -> list[ClassRemark]:
    notes = [("", note) for note in on_the_class]
    notes += [(student.name, note) for student in plan.students for note in student.notes]
    return [
        ClassRemark(harmless(name), note.text)
        for name, note in notes
        if note.is_doubt == are_doubts
    ]


@exposed
def check(plan: int) -> Batches:
    """Check all that has no verdict yet, and report a `ClassProgress` at each step."""
    grading = grading_of(plan)
    grading.resume(verdicts)
    grading.on_progress = lambda: report_progress(progress_of(grading))
    grading.on_progress()
    return Batches(grading.batches())


def progress_of(grading: Grading) -> ClassProgress:
    standings = list(map(grading.standing, grading.plan.students))
    return ClassProgress(grading.done, grading.total, grading.kept, activity_of(grading), standings)


def activity_of(grading: Grading) -> str:
    if grading.done == grading.total:
        return "Writing the report…"
    if not (current := grading.current):
        return "Starting…"
    if not current.student:
        return f"Trying {current.lesson.id} on its model solution"
    return f"Checking {harmless(current.student.name)}: {current.lesson.id}"


@exposed
def usual_weights() -> dict[str, str]:
    return {name: str(weight) for name, weight in Weights()._asdict().items()}


@exposed
def fault_in_weights(weights: dict[str, str]) -> str:
    try:
        typed_weights(weights)
    except InputError as error:
        return str(error)
    return ""


def typed_weights(weights: Mapping[str, str]) -> Weights:
    for name, typed in weights.items():
        if not (typed.strip().isascii() and typed.strip().isdigit() and float(typed) <= 100):
            raise InputError(f"the weight of {name} must be a whole number from 0 to 100")
    return read_weights(",".join(f"{name}={float(typed):.0f}" for name, typed in weights.items()))


@exposed
def grades(plan: int, weights: dict[str, str], gradebook: GradebookChoice | None) -> ClassGrades:
    grading = grading_of(plan)
    export = gradebook and export_of(gradebook, grading.plan.title)
    results = grading.results(typed_weights(weights), export)
    files = dict(outputs(results))
    pages = [path for path in files if path.startswith(f"{FEEDBACK}/")]
    return ClassGrades(
        title=harmless(results.plan.title),
        katas=[lesson.id for lesson in results.plan.lessons],
        rows=[score_row(*pair) for pair in zip(results.rows, pages, strict=True)],
        failures=[failure.text for failure in results.failures],
        warnings=remarks(results.plan, results.notes, are_doubts=True),
        notes=remarks(results.plan, results.notes, are_doubts=False),
        late=list(map(harmless, results.late)),
        missing=list(map(harmless, results.missing)),
        files=files,
        all_files=zipped(files, dated=True),
    )


def score_row(row: StudentGrades, feedback: str) -> ScoreRow:
    total = ScoreCell("", "unchecked", "No total")
    if row.total is not None:
        total = ScoreCell(points(row.total), band(row.total), "")
    scores = list(map(score_cell, row.grades))
    return ScoreRow(
        harmless(row.student.name), scores, total, row.student.submission.is_late, feedback
    )


def score_cell(grade: Grade) -> ScoreCell:
    if grade.score is None:
        return ScoreCell("", "unchecked", "Not checked")
    if grade.piece is None:
        return ScoreCell("\N{EN DASH}", "absent", "Not handed in")
    parts = (f"{part.name} {points(part.points)} of {part.most}" for part in grade.parts)
    return ScoreCell(str(grade.score), band(grade.score), ", ".join(parts))
