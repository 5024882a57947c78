"""The grade files. Students' text stays text in each, and none is ever left half written."""

import csv
import io
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from katabox.judge.report import Problem, Report

from .grading import Gradebook, Student
from .reteach import mistakes_made, mistakes_missed

GRADES_FORMAT = 1
MOST_TEST_PROBLEMS = 3


def grades_csv(book: Gradebook) -> str:
    """The byte-order mark tells Excel that the file is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *(lesson.id for lesson in book.lessons), "total"])
    for student in book.students:
        scores = (student.grades[lesson.id].score for lesson in book.lessons)
        writer.writerow([as_cell_text(student.name), *scores, f"{student.total:g}"])
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + text.getvalue()


def as_cell_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet could start a formula, also after a `;` or tab."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])", r"\1'", name)


def grades_json(book: Gradebook) -> str:
    students = {
        student.name: {
            kata: grade.report.as_json() | {"score": grade.score}
            for kata, grade in student.grades.items()
        }
        for student in book.students
    }
    problems = {
        student.name: sorted(student.problems) for student in book.students if student.problems
    }
    facts = {"weights": book.weights._asdict(), "problems": problems}
    return json.dumps({"format": GRADES_FORMAT, "students": students, **facts}, indent=1) + "\n"


def report_html(book: Gradebook) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("katabox.classroom", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    means = {
        lesson.id: sum(s.grades[lesson.id].score for s in book.students) / len(book.students)
        for lesson in book.lessons
    }
    return environment.get_template("report.html").render(
        book=book,
        means=means,
        made=mistakes_made(book),
        missed=mistakes_missed(book),
        findings=findings,
    )


GRADE_FILES = {"grades.csv": grades_csv, "grades.json": grades_json, "report.html": report_html}


def grade_files(book: Gradebook, folder: Path) -> dict[Path, str]:
    return {folder / name: text(book) for name, text in GRADE_FILES.items()}


def findings(report: Report) -> list[tuple[str, Problem]]:
    """Return what is worth telling of one report, each after its verdict's name."""
    found = [(name, p) for name in ("rules", "code") for p in report.verdicts[name].problems]
    if report.code.mistake:
        found.append(("code", Problem(f"It behaves as if {report.code.mistake}.")))
    # A test that fails because of the code only repeats the code's problem.
    of_tests = [p for p in report.tests.problems if p.fault == "test" or not report.code.problems]
    found += [("tests", problem) for problem in of_tests[:MOST_TEST_PROBLEMS]]
    if more := len(of_tests[MOST_TEST_PROBLEMS:]):
        found.append(("tests", Problem(f"And {more} more.")))
    found += [("tests", Problem(note)) for note in report.tests.notes[:MOST_TEST_PROBLEMS]]
    found += [("mistakes", problem) for problem in report.mistakes.problems]
    if report.mistakes.missed:
        found.append(
            ("mistakes", Problem(f"No test catches: {'; '.join(report.mistakes.missed)}."))
        )
    return found


def gradescope_json(student: Student) -> str:
    tests = [
        {
            "name": kata,
            "score": grade.score,
            "max_score": 100,
            "output": feedback(grade.report),
            "output_format": "text",
            "visibility": "visible",
        }
        for kata, grade in student.grades.items()
    ]
    results = {
        "score": sum(grade.score for grade in student.grades.values()),
        "output": "\n".join(student.problems),
        "output_format": "text",
        "tests": tests,
    }
    return json.dumps(results, indent=1) + "\n"


def feedback(report: Report) -> str:
    lines = [", ".join(f"{name} {verdict.status}" for name, verdict in report.verdicts.items())]
    for verdict, problem in findings(report):
        lines += [f"{verdict}: {problem.message}", *filter(None, [problem.example])]
        if problem.expected:
            lines += [f"expected: {problem.expected}", f"actual: {problem.actual}"]
    return "\n".join(lines)


def write_together(texts: Mapping[Path, str]) -> None:
    """Write drafts of all the files first, then move each into place."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in texts}
    try:
        for path, draft in drafts.items():
            draft.write_bytes(texts[path].encode(errors="backslashreplace"))
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
