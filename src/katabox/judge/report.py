"""The result of a check. It is only data: printing and committing happen elsewhere."""

from dataclasses import dataclass, field, fields
from typing import Any

REPORT_FORMAT = 1
PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"


@dataclass(frozen=True)
class Problem:
    message: str
    example: str | None = None
    expected: str | None = None
    actual: str | None = None
    as_test: str | None = None
    test: str | None = None
    fault: str | None = None  # "test" or "code"

    def as_json(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass
class Verdict:
    problems: list[Problem] = field(default_factory=list)
    could_run: bool = field(default=True, metadata={"internal": True})

    @property
    def status(self) -> str:
        return FAILED if self.problems else PASSED if self.could_run else SKIPPED

    def as_json(self) -> dict[str, Any]:
        public = {f.name: getattr(self, f.name) for f in fields(self) if not f.metadata}
        problems = [problem.as_json() for problem in self.problems]
        return {"status": self.status, **public, "problems": problems}


@dataclass
class CodeVerdict(Verdict):
    cases_right: int = 0
    cases_written: int = 0
    mistake: str | None = None  # The named mistake that it behaves like.
    # Whether the file, its names or its parameters must be mended before answers matter.
    is_broken: bool = field(default=False, metadata={"internal": True})
    is_unwritten: bool = field(default=False, metadata={"internal": True})
    wrong_cases: dict[str, Problem] = field(default_factory=dict, metadata={"internal": True})


@dataclass
class TestsVerdict(Verdict):
    count: int = 0
    judged: int = 0
    valid: int = 0
    own: int = 0  # Valid tests other than the supplied one.
    own_red: int = 0  # Those of them that fail on the learner's code.
    notes: list[str] = field(default_factory=list)


@dataclass
class MistakesVerdict(Verdict):
    caught: int = 0
    total: int = 0
    missed: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return FAILED if self.could_run and self.missed else super().status


@dataclass
class Report:
    kata: str
    rules: Verdict
    code: CodeVerdict
    tests: TestsVerdict
    mistakes: MistakesVerdict

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {
            "rules": self.rules,
            "code": self.code,
            "tests": self.tests,
            "mistakes": self.mistakes,
        }

    @property
    def passed(self) -> bool:
        return all(verdict.status == PASSED for verdict in self.verdicts.values())

    def as_json(self) -> dict[str, Any]:
        verdicts = {name: verdict.as_json() for name, verdict in self.verdicts.items()}
        return {"format": REPORT_FORMAT, "kata": self.kata, "passed": self.passed, **verdicts}


def at_place(place: str | None) -> str:
    return f" ({place})" if place else ""
