"""The grades as the page shows them, and the same files that `kata grade` writes."""

import io
import zipfile
from collections.abc import Mapping
from typing import NamedTuple

from katabox.classroom.filenames import FEEDBACK
from katabox.classroom.reports import outputs
from katabox.classroom.reports.rendering import band, points
from katabox.classroom.results import Grade, Row, results_of
from katabox.classroom.scores import Weights, read_weights
from katabox.errors import InputError

from ..calls import exposed
from .gradebooks import GradebookChoice, export_of
from .grading import ClassRemark, grading_of, remarks
from .wording import reworded, rewording, shown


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
    failures: list[str]
    warnings: list[ClassRemark]
    notes: list[ClassRemark]
    late: list[str]
    missing: list[str]
    files: dict[str, bytes]
    all_files: bytes  # A zip.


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
    """This checks nothing, so other weights or another gradebook take no time."""
    grading = grading_of(plan)
    with rewording():
        export = gradebook and export_of(gradebook, grading.plan.title)
        results = results_of(grading.plan, grading.outcomes, typed_weights(weights), export)
    files = dict(outputs(results))
    pages = [path for path in files if path.startswith(f"{FEEDBACK}/")]
    return ClassGrades(
        title=shown(results.plan.title),
        katas=[lesson.id for lesson in results.plan.lessons],
        rows=[score_row(*pair) for pair in zip(results.rows, pages, strict=True)],
        failures=list(map(reworded, results.failures)),
        warnings=remarks(results.plan, results.notes, are_doubts=True),
        notes=remarks(results.plan, results.notes, are_doubts=False),
        late=list(map(shown, results.late)),
        missing=list(map(shown, results.missing)),
        files=files,
        all_files=zipped(files),
    )


def score_row(row: Row, feedback: str) -> ScoreRow:
    total = ScoreCell("", "unchecked", "No total")
    if row.total is not None:
        total = ScoreCell(points(row.total), band(row.total), "")
    scores = list(map(score_cell, row.grades))
    return ScoreRow(
        shown(row.student.name), scores, total, row.student.submission.is_late, feedback
    )


def score_cell(grade: Grade) -> ScoreCell:
    if grade.score is None:
        return ScoreCell("", "unchecked", "Not checked")
    if grade.piece is None:
        return ScoreCell("\N{EN DASH}", "absent", "Not handed in")
    parts = (f"{part.name} {points(part.points)} of {part.most}" for part in grade.parts)
    return ScoreCell(str(grade.score), band(grade.score), ", ".join(parts))


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()
