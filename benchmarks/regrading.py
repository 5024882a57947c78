"""Grading a class again after one late submission, beside grading it the first time."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from katabox.packs import BUILT_IN

from .measuring import HEADING, KATA, Row, process, seconds, within
from .practice import LEARNERS

STUDENTS = 30
LATE_SUBMISSIONS = 3
CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas[:10]]


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    for katas in (CLASSROOM_TEN, ["ticket"]):
        first, again = timed(scratch / str(len(katas)), katas)
        what = f"{len(katas)} katas" if len(katas) > 1 else "one kata"
        work = f"Regrading {STUDENTS} students by {what} after one late submission"
        yield within(work, "the first run", again, first, 0.2)


def timed(folder: Path, katas: Sequence[str]) -> tuple[float, float]:
    """Return the time of the first run, and the median of those after a late submission."""
    download, out = folder / "download", folder / "grades"
    grade = process(KATA, "grade", download.with_suffix(".zip"), "--out", out)
    times = []
    for students in (range(STUDENTS), *([STUDENTS + late] for late in range(LATE_SUBMISSIONS))):
        for student in students:
            hand_in(download, student, katas)
        shutil.make_archive(str(download), "zip", download)
        times.append(seconds(grade))
        totals = (out / "grades.csv").read_text("utf-8").splitlines()[1:]
        assert len(totals) == students[-1] + 1 and all(row.endswith(",100") for row in totals)
    return times[0], median(times[1:])


def hand_in(download: Path, student: int, katas: Sequence[str]) -> None:
    work = download.with_name(f"work {student}")
    for kata in katas:
        shutil.copytree(LEARNERS / kata, work / kata)
    own = download / f"Student {student}_{student}_assignsubmission_file"
    shutil.make_archive(str(own / "work"), "zip", work)
