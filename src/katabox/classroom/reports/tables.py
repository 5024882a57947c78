"""The grades for spreadsheets and programs."""

import csv
import io
import json
from decimal import Decimal
from typing import Any

from katabox.classroom.gradebook.table import as_cell_text
from katabox.classroom.results import ClassResults, Grade
from katabox.feedback.report import Report
from katabox.messages import Medium, Message, joined, say

from .findings import findings

GRADES_FORMAT = 1


def grades_csv(results: ClassResults) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    has_marks = any(row.is_marked or row.mark.comment for row in results.rows)
    katas = [lesson.id for lesson in results.plan.lessons]
    writer.writerow(["student", *katas, "total", *["total_by", "comment"] * has_marks])
    for row in results.rows:
        total = None if row.total is None else f"{row.total:g}"
        marks = ["teacher" if row.is_marked else "katabox", as_cell_text(row.mark.comment)]
        scores = [grade.score for grade in row.grades]
        writer.writerow([as_cell_text(row.student.name), *scores, total, *marks * has_marks])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def grades_json(results: ClassResults) -> bytes:
    grades = {
        "format": GRADES_FORMAT,
        "students": {
            row.student.name: {grade.lesson.id: grade_json(grade) for grade in row.grades}
            for row in results.rows
        },
        "totals": {
            row.student.name: {
                "total": row.total,
                "total_by": "teacher" if row.is_marked else "katabox",
                "comment": row.mark.comment,
                "gradebook_rows": [each.name for each in row.gradebook_rows],
            }
            for row in results.rows
        },
        "weights": results.weights._asdict(),
        "problems": {
            row.student.name: sorted(note.text for note in row.student.notes)
            for row in results.rows
            if row.student.notes
        },
        "platform": results.plan.platform.name,
        "late": results.late,
        "missing": results.missing,
        "notes": [each.question for each in results.doubtful_inputs]
        + [note.text for note in results.notes],
    }
    return as_json(grades)


def grade_json(grade: Grade) -> dict[str, Any]:
    report = grade.report.as_json() | {"score": grade.score}
    return report | {"not_checked": grade.failure} if grade.failure else report


def gradescope_json(results: ClassResults, points: float | None = None) -> bytes:
    """A kata that the machine failed to check has no score, and then neither has the whole."""
    student, grades = results.rows[0].student, results.rows[0].grades
    total = Decimal(100 * len(grades) if points is None else str(points))
    tests = []
    for place, grade in enumerate(grades):
        # Rounding the running sum makes the katas' points add up to the total exactly.
        before, after = (round(total * n / len(grades), 2) for n in (place, place + 1))
        test: dict[str, Any] = {"name": grade.lesson.id, "max_score": plain(after - before)}
        if grade.score is not None:
            test["score"] = plain((after - before) * grade.score / 100)
        said = not_checked(grade.failure) if grade.failure else summary(grade.report)
        output = said.text(Medium.DOCUMENT)
        tests.append(test | {"output": output, "output_format": "text", "visibility": "visible"})
    told = [not_checked(failure.reason) for failure in results.failures]
    told += [note.text for note in student.notes]
    whole = {
        "output": joined(told, "\n").text(Medium.DOCUMENT),
        "output_format": "text",
        "tests": tests,
    }
    if results.rows[0].score is None:
        return as_json(whole)
    return as_json({"score": plain(sum(Decimal(str(test["score"])) for test in tests)), **whole})


def plain(points: Decimal | int) -> float:
    rounded = round(Decimal(points), 2)
    return int(rounded) if rounded == int(rounded) else float(rounded)


def not_checked(reason: Message) -> Message:
    text = "This was not checked, through no fault of yours: {reason}. Tell your teacher."
    return say(text, reason=reason)


def summary(report: Report) -> Message:
    lines = [", ".join(f"{name} {verdict.status}" for name, verdict in report.counted.items())]
    for verdict, problem in findings(report):
        lines += [joined([verdict, problem.message], ": "), problem.example or ""]
        if problem.expected:
            lines += [f"expected: {problem.expected}", f"actual: {problem.actual}"]
    return joined(lines, "\n")


def as_json(value: object) -> bytes:
    return json.dumps(value, indent=1).encode() + b"\n"
