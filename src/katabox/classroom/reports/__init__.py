"""The files that grading gives back, as bytes. Students' text stays text in each."""

from collections.abc import Iterator

from katabox.classroom.filenames import GRADEBOOK, GRADES_CSV, GRADES_JSON, REPORT
from katabox.classroom.results import ClassResults

from .pages import feedback_files, report_html
from .tables import grades_csv, grades_json


def outputs(results: ClassResults) -> Iterator[tuple[str, bytes]]:
    """Yield each file after its path in the output folder."""
    yield REPORT, report_html(results)
    yield GRADES_CSV, grades_csv(results)
    yield GRADES_JSON, grades_json(results)
    if results.gradebook is not None:
        yield GRADEBOOK, results.gradebook
    yield from feedback_files(results)
