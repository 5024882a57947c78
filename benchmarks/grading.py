import shutil
from collections.abc import Iterator
from pathlib import Path

from katabox.packs import BUILT_IN

from .measuring import HEADING, KATA, Row, growth, peak_megabytes, seconds, within
from .practice import LEARNERS, cold_pytest

CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas[:10]]


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    large = make_class(scratch / "large", 30)
    # Half of the peer's runs come before and half after, in case the machine's speed drifts.
    runs = [cold_pytest(folder) for folder in large.glob("*/*")]
    peer = sum(map(seconds, runs[0::2]))
    time, _ = graded(large)
    peer += sum(map(seconds, runs[1::2]))
    work = "30 students by 10 katas, all different, isolated"
    yield within(work, f"{len(runs)} cold pytest runs", time, peer, 0.33)


def scale_rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    small_time, small_memory = graded(make_class(scratch / "small", 30))
    time, memory = graded(make_class(scratch / "large", 300))
    yield growth("300 students by 10 katas", "s", time, small_time, "about 10x")
    yield growth("Its memory", "MB", memory, small_memory, "only the reports")


def make_class(folder: Path, students: int) -> Path:
    """Every file differs from every other, even once parsed, so no result can be reused."""
    for student in range(students):
        for kata in CLASSROOM_TEN:
            work = shutil.copytree(LEARNERS / kata, folder / f"student {student}" / kata)
            for file in work.glob("*.py"):
                file.write_text(f"{file.read_text('utf-8')}\nSEAT = {student}\n", "utf-8")
    return folder


def graded(folder: Path) -> tuple[float, float]:
    out = folder.with_suffix(".grades")
    peaks: list[float] = []
    time = seconds(lambda: peaks.append(peak_megabytes(KATA, "grade", folder, "--out", out)))
    students = (out / "grades.csv").read_text("utf-8").splitlines()[1:]
    assert students and all(row.endswith(",100" * 11) for row in students)
    return time, peaks[0]
