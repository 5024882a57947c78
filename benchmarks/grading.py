import shutil
from collections.abc import Iterator
from pathlib import Path

from katabox.packs import BUILT_IN

from .measuring import HEADING, KATA, Row, growth, peak_megabytes, seconds, within
from .practice import LEARNERS, cold_pytest

CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas[:10]]


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    small, large = make_class(scratch / "small", 3), make_class(scratch / "large", 30)
    small_time, small_memory = graded(small)
    # Half of the peer's runs come before and half after, in case the machine's speed drifts.
    runs = [cold_pytest(folder) for folder in large.glob("*/*")]
    peer = sum(map(seconds, runs[0::2]))
    time, memory = graded(large)
    peer += sum(map(seconds, runs[1::2]))
    yield within(
        "30 students by 10 katas, isolated", f"{len(runs)} cold pytest runs", time, peer, 1
    )
    yield growth("The same, beside 3 students", "s", time, small_time, "about 10x")
    yield growth("Its memory", "MB", memory, small_memory, "only the reports")


def make_class(folder: Path, students: int) -> Path:
    for student in range(students):
        for kata in CLASSROOM_TEN:
            shutil.copytree(LEARNERS / kata, folder / f"student {student}" / kata)
    return folder


def graded(folder: Path) -> tuple[float, float]:
    out = folder.with_suffix(".grades")
    peaks: list[float] = []
    time = seconds(lambda: peaks.append(peak_megabytes(KATA, "grade", folder, "--out", out)))
    students = (out / "grades.csv").read_text("utf-8").splitlines()[1:]
    assert students and all(row.endswith(",100" * 11) for row in students)
    return time, peaks[0]
