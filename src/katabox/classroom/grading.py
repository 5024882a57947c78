"""Checking every student's katas afresh, several at a time."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from katabox.errors import InputError
from katabox.judge.checker import check
from katabox.judge.key import Key
from katabox.judge.report import (
    PASSED,
    CodeVerdict,
    MistakesVerdict,
    Problem,
    Report,
    TestsVerdict,
    Verdict,
)
from katabox.packs import Kata, Pack
from katabox.packs.lesson import Lesson, lesson_of
from katabox.runners.crew import Crew
from katabox.runners.launching import Launcher, usable_cores
from katabox.runners.runner import Runner

from .scores import Weights, score
from .submissions import homes, restore_names, work_for
from .uploads import Parts, Upload, read_upload


@dataclass(frozen=True)
class Grade:
    report: Report
    score: int = 0
    is_submitted: bool = True


@dataclass
class Student:
    name: str
    parts: Parts
    problems: list[str]  # With the submission as a whole.
    submitted: dict[str, list[PurePosixPath]]  # Where each kata was found, likeliest first.
    grades: dict[str, Grade] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return round(
            sum(grade.score for grade in self.grades.values()) / (len(self.grades) or 1), 2
        )


@dataclass(frozen=True)
class Gradebook:
    lessons: Sequence[Lesson]
    students: Sequence[Student]
    weights: Weights


class Grader:
    def __init__(
        self, pack: Pack, roster: Mapping[str, Parts], katas: Sequence[Kata] | None
    ) -> None:
        self.starters = {kata.id: kata.text(f"start/{kata.id}.py") for kata in pack.katas}
        # Files are read again when their turn comes, so memory does not grow with the class.
        self.upload = lru_cache(maxsize=usable_cores() + 1)(self.read)
        self.students = [self.enrol(name, parts) for name, parts in roster.items()]
        handed_in = {kata for student in self.students for kata in student.submitted}
        self.lessons = [lesson_of(k) for k in katas or pack.katas if katas or k.id in handed_in]
        self.tasks = [(student, lesson) for student in self.students for lesson in self.lessons]

    def read(self, parts: Parts) -> Upload:
        upload = read_upload(parts)
        restore_names(upload, self.starters)
        return upload

    def enrol(self, name: str, parts: Parts) -> Student:
        upload = self.upload(parts)
        everywhere = {kata: homes(upload.files, kata, text) for kata, text in self.starters.items()}
        found = {kata: places for kata, places in everywhere.items() if places}
        problems = upload.problems + [
            f"{kata} was handed in {len(places)} times; the one in {places[0]}/ was graded."
            for kata, places in found.items()
            if len(places) > 1
        ]
        if not found and not problems:
            held = ", ".join(list(upload.files)[:5]) or "nothing"
            problems = [f"No kata's files were found. It holds: {held}."]
        return Student(name, parts, problems, found)

    def grade(
        self, weights: Weights, launcher: Launcher | None, jobs: int, done: Callable[[int], None]
    ) -> Gradebook:
        pool = ThreadPoolExecutor(min(jobs, usable_cores()))
        crew, keys = Crew(launcher), [Key(lesson) for lesson in self.lessons]
        try:
            with crew.runner() as runner:
                left = {key.lesson.id: left_to_catch(runner, key) for key in keys}
            everyone = pool.map(lambda student: self.reports(crew, keys, student), self.students)
            for count, (student, reports) in enumerate(zip(self.students, everyone, strict=True)):
                for report in reports:
                    points = score(report, left[report.kata], weights)
                    is_submitted = report.kata in student.submitted
                    student.grades[report.kata] = Grade(report, points, is_submitted)
                done((count + 1) * len(keys))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            crew.close()
            pool.shutdown()
        return Gradebook(self.lessons, self.students, weights)

    def reports(self, crew: Crew, keys: Sequence[Key], student: Student) -> list[Report]:
        with crew.runner() as runner:
            return [self.report(runner, student, key) for key in keys]

    def report(self, runner: Runner, student: Student, key: Key) -> Report:
        lesson = key.lesson
        if lesson.id not in student.submitted:
            return unchecked(
                lesson, " ".join([f"{lesson.code_file} was not found.", *student.problems])
            )
        files, home = self.upload(student.parts).files, student.submitted[lesson.id][0]
        return runner.run(check(key, work_for(files, home, lesson.id, self.starters)))


def left_to_catch(runner: Runner, key: Key) -> list[str]:
    """Check the reference with the first test, which also proves that the kata works here."""
    lesson = key.lesson
    report = runner.run(check(key, lesson.supplied_work(lesson.solution)))
    if report.code.status != PASSED or not report.mistakes.missed or not report.tests.valid:
        raise InputError(f"the kata {lesson.id} has a fault: run `kata pack check` on its pack")
    return report.mistakes.missed


def unchecked(lesson: Lesson, reason: str) -> Report:
    return Report(
        lesson.id,
        Verdict(could_run=False),
        CodeVerdict([Problem(reason)], cases_written=len(lesson.written_cases), is_broken=True),
        TestsVerdict(could_run=False),
        MistakesVerdict(could_run=False, total=len(lesson.mistakes_to_catch)),
    )
