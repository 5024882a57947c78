import csv
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from katabox.packs import BUILT_IN
from katabox.packs.lesson import lesson_of

from .measuring import HEADING, KATA, Row, peak_megabytes, seconds, within
from .practice import ENDLESS_TICKET, LEARNERS, cold_pytest

CLASSROOM_TEN = [kata.id for kata in BUILT_IN.katas[:10]]
SAMPLED_STUDENTS = 3  # The peer is timed on their work, and scaled up to the class.


class Graded(NamedTuple):
    seconds: float
    megabytes: float
    failing: int  # How many pieces of work got less than full marks.


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    right = make_class(scratch / "right", 30)
    yield beside_pytest("30 students by 10 katas, all different, isolated", right, 0, 0.33)
    mixed = make_class(scratch / "mixed", 30)
    spoil_a_third(mixed)
    yield beside_pytest("The same, with a third of the work wrong", mixed, 100, 0.25)
    yield with_loops(scratch)


def beside_pytest(work: str, folder: Path, failing: int, target: float) -> Row:
    sample = [kata for n in range(SAMPLED_STUDENTS) for kata in (folder / f"student {n}").iterdir()]
    # The peer's runs are on copies, half before and half after, in case the machine's speed drifts.
    copies = folder.with_suffix(".peer")
    runs = [cold_pytest(shutil.copytree(it, copies / it.relative_to(folder))) for it in sample]
    times = list(map(seconds, runs[0::2]))
    result = graded(folder)
    times += map(seconds, runs[1::2])
    assert result.failing == failing, result
    count = len(list(folder.glob("*/*")))
    return within(work, f"{count} cold pytest runs", result.seconds, count * mean(times), target)


def with_loops(scratch: Path) -> Row:
    pairs = []
    for turn in range(3):
        plain = make_class(scratch / f"plain {turn}", 40, ["ticket"])
        looping = make_class(scratch / f"looping {turn}", 40, ["ticket"])
        for student in (13, 27):
            write_code(looping / f"student {student}" / "ticket", ENDLESS_TICKET, student)
        pairs.append((graded(looping), graded(plain)))
    assert all((ours.failing, peer.failing) == (2, 0) for ours, peer in pairs), pairs
    times = [median(result.seconds for result in side) for side in zip(*pairs, strict=True)]
    return within("40 students by one kata, two of them looping", "with none", *times, 2)


def make_class(folder: Path, students: int, katas: Sequence[str] = CLASSROOM_TEN) -> Path:
    """Every file differs from every other, even once parsed, so no result can be reused."""
    for student in range(students):
        for kata in katas:
            work = shutil.copytree(LEARNERS / kata, folder / f"student {student}" / kata)
            for file in work.glob("*.py"):
                file.write_text(f"{file.read_text('utf-8')}\nSEAT = {student}\n", "utf-8")
    return folder


def spoil_a_third(folder: Path) -> None:
    """Give every third piece of work one of its kata's mistakes.

    It goes below the student's own code, whose other names their tests may import.
    """
    students = len(list(folder.iterdir()))
    for place, kata in enumerate(CLASSROOM_TEN):
        lesson = lesson_of(BUILT_IN.find(kata))
        for student in range(place % 3, students, 3):
            mistake = lesson.mistakes_to_catch[student // 3 % len(lesson.mistakes_to_catch)]
            own = (LEARNERS / kata / lesson.code_file).read_text("utf-8")
            code = f"{own}\n\n{lesson.source(mistake)}"
            write_code(folder / f"student {student}" / kata, code, student)


def write_code(work: Path, code: str, student: int) -> None:
    (work / f"{work.name}.py").write_text(f"{code}\nSEAT = {student}\n", "utf-8")


def graded(folder: Path) -> Graded:
    out = folder.with_suffix(".grades")
    peaks: list[float] = []
    time = seconds(lambda: peaks.append(peak_megabytes(KATA, "grade", folder, "--out", out)))
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        students = list(csv.DictReader(file))
    assert len(students) == len(list(folder.iterdir()))
    scores = [row[kata] for row in students for kata in CLASSROOM_TEN if kata in row]
    return Graded(time, peaks[0], sum(float(score) < 100 for score in scores))
