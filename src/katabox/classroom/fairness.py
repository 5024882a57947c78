"""Generated inputs that may be unfair: they fail many students who pass the teacher's examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from random import Random
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import InputError
from katabox.feedback.report import CodeVerdict, Report
from katabox.messages import Message, say
from katabox.packs.lesson import Lesson

from .submissions.scripts import Target
from .submissions.submission import Note

FEWEST_STUDENTS = 2
LEAST_SHARE = 0.2  # Of those who pass the examples.
ALL = "all"


class DoubtfulInput(NamedTuple):
    kata: str
    case: str
    expected: str | None
    students: list[str]

    @property
    def code(self) -> str:
        return code_of(self.kata, self.case)

    @property
    def code_for_all(self) -> str:
        """An unfair input often has many like it, which would fail the same students in turn."""
        return f"{self.kata}:{ALL}"

    @property
    def question(self) -> Message:
        drop = action(
            "run the same command with `--drop {code}`, "
            "or with `--drop {every}` to count only the examples",
            "drop it, or count only the examples",
            "drop it (`{code}`), or count only the examples (`{every}`)",
            code=self.code,
            every=self.code_for_all,
        )
        text = "Is `{case}` fair? " + ("The solution gives `{expected}`. " if self.expected else "")
        text += "In {kata}, it fails {count} students who pass all the examples. If not, {drop}."
        count = len(self.students)
        return say(text, **self._asdict(), count=count, drop=drop)


def code_of(kata: str, case: str) -> str:
    """A name for the case that any shell takes as it is."""
    return f"{kata}:{sha256(case.encode(errors='replace')).hexdigest()[:6]}"


@cache
def generated_inputs(lesson: Lesson) -> frozenset[str]:
    """With the starts of those of several lines, which a report shows only up to the wrong one."""
    exercise = lesson.exercise
    cases = set(lesson.all_cases()) - set(lesson.written_cases)
    if not exercise.strict:  # `kata make` also puts some generated inputs among its rules' cases.
        cases |= set(lesson.written_cases).intersection(exercise.generate(Random(lesson.id)) or ())
    starts = {start for case in cases for start in starts_of(case)}
    examples = {start for case in set(lesson.written_cases) - cases for start in starts_of(case)}
    return frozenset(starts - examples)


def starts_of(case: str) -> Iterator[str]:
    lines = case.split("\n")
    return ("\n".join(lines[:end]) for end in range(1, len(lines) + 1))


def doubtful_inputs(lesson: Lesson, reports: Sequence[tuple[str, Report]]) -> list[DoubtfulInput]:
    """`reports` are the class's, each after its student's name."""
    codes = [(name, report.code) for name, report in reports if report.terms.task == "write"]
    if sum(bool(code.problems) for _, code in codes) < FEWEST_STUDENTS:
        return []
    generated = generated_inputs(lesson)

    def failed(code: CodeVerdict) -> dict[str | None, str | None]:
        """Return the solution's answer to each input on which the code is known to go wrong."""
        first = {problem.example: problem.expected for problem in code.problems[:1]}
        return first | {case: problem.expected for case, problem in code.wrong_cases.items()}

    passing = [(name, failed(code)) for name, code in codes if failed(code).keys() <= generated]
    failing = defaultdict(list)
    for name, cases in passing:
        for case, expected in cases.items():
            failing[str(case), expected].append(name)
    asked: dict[tuple[str, ...], DoubtfulInput] = {}  # The same students are asked about once.
    for (case, expected), names in failing.items():
        if len(names) >= max(FEWEST_STUDENTS, LEAST_SHARE * len(passing)):
            asked.setdefault(tuple(names), DoubtfulInput(lesson.id, case, expected, names))
    return list(asked.values())


def drop_inputs(targets: Sequence[Target], codes: Sequence[str]) -> list[Note]:
    """Change the targets' katas, so that the inputs with these codes count for nobody."""
    given = {target.id: (target, target.lesson) for target in targets}
    notes = []
    for code in dict.fromkeys(codes):
        kata, _, which = code.partition(":")
        inputs = generated_inputs(given[kata][1]) if kata in given else frozenset()
        if not (cases := [each for each in inputs if which == ALL or code_of(kata, each) == code]):
            raise InputError(f"there is no input {code!r} to drop: copy it from the class report")
        target = given[kata][0]
        target.lesson = target.lesson.without_cases(cases)
        text = "In {kata}, you dropped `{case}`, which counts for nobody."
        if which == ALL:
            text = "In {kata}, you dropped every generated input, so only the examples count."
        notes.append(Note(say(text, kata=kata, case=cases[0])))
    return notes
