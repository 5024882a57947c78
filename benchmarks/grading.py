import shutil
from collections.abc import Iterator
from pathlib import Path

from katabox.packs import BUILT_IN

from .measuring import HEADING, KATA, Row, growth, peak_megabytes, seconds, within
from .practice import LEARNERS, cold_pytest

CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas[:10]]


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    (small_time, small_memory), (time, memory) = graded(scratch, 3), graded(scratch, 30)
    runs = [cold_pytest(folder) for folder in scratch.glob("class-30/*/*")]
    peer = seconds(lambda: [run() for run in runs])
    yield within(
        "30 students by 10 katas, isolated", f"{len(runs)} cold pytest runs", time, peer, 1
    )
    yield growth("The same, beside 3 students", "s", time, small_time, "about 10x")
    yield growth("Its memory", "MB", memory, small_memory, "only the reports")


def graded(scratch: Path, students: int) -> tuple[float, float]:
    folder, out = scratch / f"class-{students}", scratch / "out"
    for student in range(students):
        for kata in CLASSROOM_TEN:
            shutil.copytree(LEARNERS / kata, folder / f"student {student}" / kata)
    peaks: list[float] = []
    time = seconds(lambda: peaks.append(peak_megabytes(KATA, "grade", folder, "--out", out)))
    assert (out / "grades.csv").read_text("utf-8").count(",100") == students * 11
    return time, peaks[0]
