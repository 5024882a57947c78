"""The result of a check. It is only data: printing and committing happen elsewhere."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from katabox.judge.differences import LinePair
from katabox.judge.findings import AMBER, Flaw, Kind
from katabox.messages import Message, joined, say
from katabox.packs.terms import USUAL_TERMS, Terms
from katabox.protocol.facts import ErrorInfo, Outcome, Place

REPORT_FORMAT = 1
PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
COUNTED = {
    "write": ("rules", "code", "tests", "mistakes"),
    "test": ("tests", "mistakes"),
    "fix": ("bug", "code", "tests"),
}


class SlipKind(str, Enum):
    ALWAYS_TRUE = "always true"
    WRONG_TYPE = "wrong type"
    SPELLING = "spelling"
    COMPARES_NOTHING = "compares nothing"
    RAISES_TOO_EARLY = "raises too early"
    NEVER_RUNS = "never runs"
    HIDDEN_NAME = "hidden name"
    WRONG_PLACE = "wrong place"
    DEBUGGING = "debugging"
    RUN_TIME_ERROR = "run-time error"
    LOST_VALUE = "lost value"


class Slip(NamedTuple):
    """A mistake in using Python, not in reading the kata. It explains, and never fails anything."""

    kind: SlipKind
    cause: Message
    fix: Message
    place: Place | None = None
    source: str = ""  # The learner's line.
    mended: str | None = None  # Code that could take its place.

    @property
    def text(self) -> Message:
        return joined([self.place and say("{place}:", place=self.place), self.cause, self.fix])

    def as_json(self) -> dict[str, Any]:
        return flattened(self._asdict() | {"kind": self.kind.value})


class Suggestion(NamedTuple):
    """A way to tidy code that already passes."""

    kind: str
    place: Place
    says: Message
    before: str
    after: str | None = None

    @property
    def text(self) -> Message:
        return say("{place}: {says}", place=self.place, says=self.says)

    def as_json(self) -> dict[str, Any]:
        return flattened(self._asdict())


def flattened(record: dict[str, Any]) -> dict[str, Any]:
    """Give a record's place as the keys `file` and `line`."""
    place = record.pop("place")
    return record | (place._asdict() if place else {})


class Problem(NamedTuple):
    message: Message
    example: str | None = None
    expected: str | None = None
    actual: str | None = None
    as_test: str | None = None
    test: str | None = None
    fault: str | None = None
    place: Place | None = None
    # The facts behind the message, which JSON leaves out.
    kind: Kind | None = None  # A wrong case has a flaw instead.
    about: tuple[str, ...] = ()  # The names and files that its kind is about.
    test_id: str | None = None
    flaw: Flaw | None = None
    error_info: ErrorInfo | None = None
    outcome: Outcome | None = None
    is_in_doubt: bool = False
    slip: Slip | None = None  # The message holds its words already.
    printed: str = ""  # By the failing call or test.
    argument: str | None = None  # What an argument was, before the code changed it.
    lines: tuple[LinePair, ...] = ()  # What was printed, beside what should have been.
    is_blank: bool = False  # A hint's blank is still in the test.
    to_raise: str | None = None  # What the test expects of code that has no `raise` yet.

    def as_json(self) -> dict[str, Any]:
        keys = ("message", "example", "expected", "actual", "as_test", "test", "fault")
        told = {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
        told |= {"slip": self.slip.as_json()} if self.slip else {}
        told |= {"printed": self.printed} if self.printed else {}
        return flattened(told | {"place": self.place})


class Remark(NamedTuple):
    """A note beside the tests verdict."""

    text: Message
    slip: Slip | None = None  # The one that it tells of.
    is_why: bool = False  # It says why the tests catch so few mistakes.
    kind: Kind | None = None


@dataclass
class Verdict:
    """One of the judge's results, in words. `judge.findings` says what each field means."""

    JSON_KEYS: ClassVar[tuple[str, ...]] = ()

    problems: list[Problem] = field(default_factory=list)
    could_run: bool = True

    @property
    def status(self) -> str:
        return FAILED if self.problems else PASSED if self.could_run else SKIPPED

    def as_json(self) -> dict[str, Any]:
        problems = [problem.as_json() for problem in self.problems]
        facts = {key: getattr(self, key) for key in self.JSON_KEYS}
        return {"status": self.status, "problems": problems, **facts}


@dataclass
class CodeVerdict(Verdict):
    JSON_KEYS = ("cases_right", "cases_written", "mistake")

    cases_right: int = 0
    cases_written: int = 0
    mistake: str | None = None
    is_broken: bool = False
    is_unwritten: bool = False
    unwritten: str | None = None  # The function or method that is not written, if that is known.
    wrong_cases: dict[str, Problem] = field(default_factory=dict)


@dataclass
class TestsVerdict(Verdict):
    JSON_KEYS = ("count", "judged", "valid", "valid_share", "own", "own_red", "notes")

    count: int = 0
    judged: int = 0
    valid: int = 0
    valid_share: float = 0
    own: int = 0
    own_red: int = 0
    remarks: list[Remark] = field(default_factory=list)
    has_no_test: bool = False
    newest: frozenset[str] = frozenset()  # The last test of each file, by name.
    # By rule, the error that it calls for. It is empty once any test expects an error.
    first_errors: dict[str, str] = field(default_factory=dict)

    @property
    def notes(self) -> list[Message]:
        return [remark.text for remark in self.remarks]


@dataclass
class MistakesVerdict(Verdict):
    JSON_KEYS = ("caught", "total", "missed", "why", "needed")

    caught: int = 0
    total: int = 0
    missed: list[str] = field(default_factory=list)
    why: Message | None = None
    may_miss: int = 0  # What the bar lets off.
    has_own_test: bool = True  # The supplied test alone reaches no bar.

    @property
    def needed(self) -> int:
        return self.total - self.may_miss

    @property
    def status(self) -> str:
        is_short = len(self.missed) > (self.may_miss if self.has_own_test else 0)
        return FAILED if self.could_run and is_short else super().status


@dataclass
class BugVerdict(Verdict):
    """Only of a `fix`: does a right test of their own fail on the code as it was given?"""

    @property
    def is_caught(self) -> bool:
        return not self.problems


@dataclass
class Report:
    kata: str
    rules: Verdict
    code: CodeVerdict
    tests: TestsVerdict
    mistakes: MistakesVerdict
    light: str = AMBER
    slips: list[Slip] = field(default_factory=list)  # Those of problems, and those of notes.
    suggestions: list[Suggestion] = field(default_factory=list)  # A check leaves it empty.
    terms: Terms = USUAL_TERMS
    bug: BugVerdict | None = None

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {
            "rules": self.rules,
            "code": self.code,
            "tests": self.tests,
            "mistakes": self.mistakes,
            **({"bug": self.bug} if self.bug else {}),
        }

    @property
    def counted(self) -> dict[str, Verdict]:
        """The verdicts that a pass rests on, in this task."""
        return {name: self.verdicts[name] for name in COUNTED[self.terms.task]}

    @property
    def passed(self) -> bool:
        return all(verdict.status == PASSED for verdict in self.counted.values())

    @property
    def hides_the_bug(self) -> bool:
        return self.bug is not None and not self.bug.is_caught

    def as_json(self) -> dict[str, Any]:
        heading = {"format": REPORT_FORMAT, "kata": self.kata, "passed": self.passed}
        verdicts = {name: verdict.as_json() for name, verdict in self.verdicts.items()}
        lessons = {
            "slips": [slip.as_json() for slip in self.slips],
            "suggestions": [suggestion.as_json() for suggestion in self.suggestions],
        }
        return heading | {"light": self.light, "task": self.terms.task} | verdicts | lessons
