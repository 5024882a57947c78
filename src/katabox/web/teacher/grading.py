"""Grading as the page shows it: the plan, the progress, and the files that `kata grade` writes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import BinaryIO, NamedTuple

from katabox.app.grade import Grading, MemoryStore, Standing
from katabox.classroom.filenames import FEEDBACK, MARKS
from katabox.classroom.gradebook.table import MOST_BYTES
from katabox.classroom.marks import Mark, MarksFile, owner_of
from katabox.classroom.plan import Student, plan_class
from katabox.classroom.reports import outputs
from katabox.classroom.reports.pages import band, points
from katabox.classroom.results import ClassResults, Grade, StudentGrades, shown_students
from katabox.classroom.scores import Weights, read_weights
from katabox.classroom.submissions.submission import Note
from katabox.errors import InputError
from katabox.files.archives import zipped
from katabox.files.text import harmless
from katabox.messages import Message

from ..calls import Batches, exposed, report_progress
from ..learner_folder import pack_of
from .downloads import Dropped, download_from
from .gradebooks import GradebookChoice, GradebookFile, export_of, names_in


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
    feedback: str  # The path of their page among the files, or "" if they have none.
    key: str  # What their mark is kept under.
    gradebook_rows: str = ""  # Those that get their grade.
    likely_rows: tuple[str, ...] = ()
    is_marked: bool = False
    fault: Message | None = None  # In the total that the teacher typed.


class InputQuestion(NamedTuple):
    text: Message
    code: str  # What `plan` takes to drop it.
    code_for_all: str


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
    questions: list[InputQuestion]
    roster: list[str]  # What the teacher can type for each of the gradebook's rows.
    conflicts: int


NOT_HANDED_IN = ScoreCell("\N{EN DASH}", "absent", "Not handed in")

numbers = count(1)
verdicts = MemoryStore()  # Of every download since the page was opened.
latest: dict[int, Grading] = {}


def grading_of(plan: int) -> Grading:
    if plan not in latest:
        raise InputError("the download or the katas have changed: grade the class again")
    return latest[plan]


@exposed
def plan(
    dropped: Dropped,
    assignment: bytes | None,
    katas: list[str],
    late: list[Dropped] | None = None,
    gradebook: GradebookFile | None = None,
    unfair: list[str] | None = None,
) -> ClassPlan:
    latest.clear()
    planned = plan_class(
        download_from(dropped),
        pack_of(assignment),
        katas,
        late=list(map(download_from, late or [])),
        class_list=names_in(gradebook) if gradebook else [],
        dropped=unfair or [],
    )
    grading, students = Grading(planned), shown_students(planned, None)
    latest[number := next(numbers)] = grading
    unread = [ClassRemark(harmless(s.name), s.failure) for s in students if s.failure]
    # Until the gradebook is matched, a name may be a group member's, or one to be kept hidden.
    students = [replace(s, notes=[note for note in s.notes if not note.signer]) for s in students]
    return ClassPlan(
        number,
        planned.recognised,
        [harmless(student.name) for student in students],
        [lesson.id for lesson in planned.lessons],
        unread + remarks(students, planned.notes, are_doubts=True),
        progress_of(grading),
    )


def remarks(
    students: list[Student], on_the_class: list[Note], *, are_doubts: bool
) -> list[ClassRemark]:
    notes = [("", note) for note in on_the_class]
    notes += [(student.name, note) for student in students for note in student.notes]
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
    name = "a student" if grading.plan.is_blind else harmless(current.student.name)
    return f"Checking {name}: {current.lesson.id}"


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
def read_marks(plan: int, name: str, file: BinaryIO) -> list[Mark]:
    """Return what is typed in a marks.csv, under the students' keys."""
    students = shown_students(grading_of(plan).plan, None)
    keys = {name: student.key for student in students for name in (student.name, student.key)}
    marks = MarksFile(file.read(MOST_BYTES + 1), name).marks
    return [mark._replace(student=owner_of(mark.student, keys) or mark.student) for mark in marks]


@exposed
def grades(
    plan: int,
    weights: dict[str, str],
    gradebook: GradebookChoice | None,
    marks: list[Mark] | None = None,
    keep_grades: bool = False,
) -> ClassGrades:
    grading = grading_of(plan)
    export = export_of(gradebook, grading.plan.title) if gradebook else None
    results = grading.results(typed_weights(weights), export, marks or [], keep_grades=keep_grades)
    typed = [row.mark for row in results.rows] + results.spare_marks
    files = dict(outputs(results)) | {MARKS: MarksFile().updated(typed, {})}
    students = [row.student for row in results.rows]
    pages = [path for path in files if path.startswith(f"{FEEDBACK}/")]
    return ClassGrades(
        title=harmless(results.plan.title),
        katas=[lesson.id for lesson in results.plan.lessons],
        rows=[score_row(*pair) for pair in zip(results.rows, pages, strict=True)]
        + other_rows(results),
        failures=[failure.text for failure in results.failures],
        warnings=remarks(students, results.notes, are_doubts=True),
        notes=remarks(students, results.notes, are_doubts=False),
        late=list(map(harmless, results.late)),
        missing=list(map(harmless, results.missing)),
        files=files,
        all_files=zipped(files, dated=True),
        questions=[
            InputQuestion(e.question, e.code, e.code_for_all) for e in results.doubtful_inputs
        ],
        roster=list(map(export.roster.word_for, export.roster.rows)) if export else [],
        conflicts=results.conflicts,
    )


def score_row(row: StudentGrades, feedback: str) -> ScoreRow:
    total = ScoreCell("", "unchecked", "No total")
    if row.total is not None:
        total = ScoreCell(points(row.total), band(row.total), "")
    scores = list(map(score_cell, row.grades))
    return ScoreRow(
        harmless(row.student.name),
        scores,
        total,
        row.is_late,
        feedback,
        row.student.key,
        harmless("; ".join(each.name for each in row.gradebook_rows)),
        tuple(row.likely_rows),
        row.is_marked,
        row.mark.fault,
    )


def other_rows(results: ClassResults) -> list[ScoreRow]:
    """Those with no work here, whose marks the teacher may still want to give or to clear."""
    absent = map(results.export.roster.word_for, results.absent) if results.export else ()
    names = dict.fromkeys([*absent, *(mark.student for mark in results.spare_marks)])
    scores = [NOT_HANDED_IN] * len(results.plan.lessons)
    return [ScoreRow(harmless(name), scores, NOT_HANDED_IN, False, "", name) for name in names]


def score_cell(grade: Grade) -> ScoreCell:
    if grade.score is None:
        return ScoreCell("", "unchecked", "Not checked")
    if grade.piece is None:
        return NOT_HANDED_IN
    parts = (f"{part.name} {points(part.points)} of {part.most}" for part in grade.parts)
    return ScoreCell(str(grade.score), band(grade.score), ", ".join(parts))
