"""A page for each student, which names no other."""

import io
import zipfile
from collections.abc import Iterator

from katabox.classroom.filenames import FEEDBACK, FEEDBACK_ZIP
from katabox.classroom.results import Results, Row
from katabox.classroom.submissions.names import portable
from katabox.feedback.next_step import next_step

from .rendering import rendered

LONGEST_NAME = 120  # In bytes, well within what every system allows for a path.


def feedback_files(results: Results) -> Iterator[tuple[str, bytes]]:
    packed, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(packed, "w") as archive:
        for row in results.rows:
            page, submission = feedback_html(results, row), row.student.submission
            yield f"{FEEDBACK}/{file_name(row.student.name, taken)}.html", page
            if submission.platform.feedback:
                # Moodle splits the folder's name at its underscores.
                name = portable(submission.name).replace("_", " ")
                path = submission.platform.feedback.format(name=name, id=submission.id)
                info = zipfile.ZipInfo(path)
                info.external_attr = 0o100644 << 16
                archive.writestr(info, page, zipfile.ZIP_DEFLATED)
    if archive.filelist:
        yield FEEDBACK_ZIP, packed.getvalue()


def feedback_html(results: Results, row: Row) -> bytes:
    steps = {
        grade.lesson.id: next_step(grade.lesson, grade.report)
        for grade in row.grades
        if grade.piece and not grade.failure
    }
    return rendered("feedback.html", title=results.plan.title, row=row, steps=steps)


def file_name(name: str, taken: set[str]) -> str:
    """No page may replace another, also where file names ignore case."""
    short = name.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")
    stem = safe = portable(short.lstrip(". -") or "_")
    number = 1
    while stem.upper().casefold() in taken:
        stem = f"{safe} ({(number := number + 1)})"
    taken.add(stem.upper().casefold())
    return stem
