"""Generated inputs that may be unfair: they fail many students who pass the teacher's examples."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from katabox.actions import action
from katabox.feedback.report import Report
from katabox.messages import Message, say
from katabox.protocol.observations import is_test

FEWEST_STUDENTS = 2
LEAST_SHARE = 0.2  # Of those who pass the examples.


class DoubtfulInput(NamedTuple):
    kata: str
    case: str
    expected: str | None
    students: list[str]

    @property
    def code(self) -> str:
        return code_of(self.kata, self.case)

    @property
    def question(self) -> Message:
        drop = action(
            "run the same command with `--drop {code}`",
            "drop it",
            "drop it and grade again, by its code `{code}`",
            code=self.code,
        )
        text = "Is `{case}` fair? " + ("The solution gives `{expected}`. " if self.expected else "")
        text += "In {kata}, it fails {count} students who pass all the examples. If not, {drop}."
        count = len(self.students)
        return say(text, **self._asdict(), count=count, drop=drop)


def code_of(kata: str, case: str) -> str:
    """A name for the case that any shell takes as it is."""
    return f"{kata}:{sha256(case.encode(errors='replace')).hexdigest()[:6]}"


def doubtful_inputs(kata: str, reports: Sequence[tuple[str, Report]]) -> list[DoubtfulInput]:
    """`reports` are the class's, each after its student's name."""
    passing = [
        (name, report.code)
        for name, report in reports
        if report.code.cases_right and report.code.cases_right == report.code.cases_written
    ]
    failing = defaultdict(list)
    for name, code in passing:
        for problem in code.problems[:1]:
            if problem.example and not (code.wrong_cases or is_test(problem.example)):
                failing[problem.example, problem.expected].append(name)
    enough = max(FEWEST_STUDENTS, LEAST_SHARE * len(passing))
    return [
        DoubtfulInput(kata, *case, names) for case, names in failing.items() if len(names) >= enough
    ]
