"""What the judge finds, as facts. `feedback.problems` puts each of them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from katabox.protocol.facts import ErrorInfo, Outcome, Place, Status

from .differences import Difference

TEST, CODE = "test", "code"  # Whose fault a failing test is.
AMBER, RED, GREEN = "amber", "red", "green"  # What plain pytest would show.
NOT_RUN = Outcome(Status.FAILED)  # A test's, on the learner's code, when that does not load.


class Kind(Enum):
    # A file that cannot be used.
    MISSING_FILE = "missing file"
    MISNAMED_FILE = "misnamed file"
    MERGE_CONFLICT = "merge conflict"
    NOT_UTF8 = "not utf-8"
    TOO_LARGE = "too large"
    TOO_DEEP = "too deep"
    NOT_PYTHON = "not python"
    SYNTAX = "syntax"
    INDENTATION = "indentation"
    NOT_IMPORTED = "not imported"
    NOT_LOADED = "not loaded"
    # A broken rule.
    PRINTS = "prints"
    FORBIDDEN = "forbidden"
    IMPORTS_KATABOX = "imports katabox"
    # The code's names and parameters.
    MISSING_NAME = "missing name"
    MISSPELT_NAME = "misspelt name"
    WRONG_BASE = "wrong base"
    NOT_CALLABLE = "not callable"
    NO_PARAMETERS = "no parameters"
    WRONG_PARAMETERS = "wrong parameters"
    WRONG_METHOD = "wrong method"
    LEFTOVER_RAISE = "leftover raise"
    # The tests as a whole.
    MISSPELT_IMPORT = "misspelt import"
    NO_TESTS = "no tests"
    KATA_NOT_CALLED = "kata not called"
    KATA_NOT_IMPORTED = "kata not imported"
    NONE_JUDGED = "none judged"
    SLOW_TESTS = "slow tests"
    SLOW_ON_CODE = "slow on code"
    # One test that fails by the code's fault.
    RIGHT_TEST = "right test"
    CANNOT_PASS_YET = "cannot pass yet"
    OWN_DESIGN_FAILS = "own design fails"
    # One test that fails, and katabox cannot tell by whose fault.
    UNCLEAR = "unclear"
    ROUNDING = "rounding"
    NEEDS_FILE = "needs file"
    # One test that is wrong.
    WRONG_TEST = "wrong test"
    AGAINST_OWN_CODE = "against own code"
    PINS_ONE_ANSWER = "pins one answer"
    FLAKY = "flaky"
    # One test that is not judged.
    OUTSIDE = "outside"
    SKIPPED = "skipped"
    STARTS_A_PROGRAM = "starts a program"
    NEEDS_ASYNC = "needs async"
    NEEDS_PLUGIN = "needs plugin"
    NEEDS_CONFTEST = "needs conftest"
    OWN_ANSWER = "own answer"
    OWN_DESIGN = "own design"
    UNPROMISED = "unpromised"
    HURRIED = "hurried"
    NOT_RUN = "not run"
    UNCOUNTED = "uncounted"
    ROUNDED = "rounded"
    WORDING = "wording"
    # Something that a check leaves out.
    FILE_NOT_JUDGED = "file not judged"
    BACKUP = "backup"
    GIVEN_UP = "given up"
    PASSED_OVER = "passed over"
    BAD_FILE_NAME = "bad file name"
    DOCTEST = "doctest"
    CONFTEST_PARTS = "conftest parts"
    SETTINGS_PLUGINS = "settings plugins"
    BAD_SETTINGS = "bad settings"
    # Why the tests catch so few mistakes.
    KATA_NOT_REACHED = "kata not reached"
    TWIN = "twin"
    LOOSE_TEST = "loose test"
    EASY_INPUTS = "easy inputs"


class OwnChoice(NamedTuple):
    """Something that a test relies on, and that the statement leaves to the learner."""

    kind: Literal["name", "attribute", "detail"]
    name: str = ""


class Finding(NamedTuple):
    """A problem or a note."""

    kind: Kind
    facts: Mapping[str, object]  # The names, files and numbers that its kind is about.
    place: Place | None = None
    error_info: ErrorInfo | None = None
    fault: str | None = None
    # Only of one test.
    test_id: str | None = None
    outcome: Outcome | None = None  # The run that shows it.
    choice: OwnChoice | None = None
    is_in_doubt: bool = False  # The test is of the learner's own design, so either may be wrong.


class Flaw(Enum):
    """The way in which code went wrong on a case."""

    ANSWER = "answer"
    NONE = "none"
    TYPE = "type"
    ERROR = "error"
    METHOD = "method"
    CHANGED = "changed"
    STATE = "state"
    UNWRITTEN = "unwritten"
    ACCIDENT = "accident"
    TEST = "test"  # One of the teacher's tests fails.
    OUTPUT = "output"
    TOO_MUCH_INPUT = "too much input"
    TOO_LITTLE_INPUT = "too little input"


class WrongCase(NamedTuple):
    flaw: Flaw
    example: str
    error_info: ErrorInfo | None = None
    difference: Difference | None = None  # An accident has none.


@dataclass
class RulesResult:
    problems: list[Finding]
    could_run: bool


@dataclass
class CodeResult:
    cases_written: int
    problems: list[Finding | WrongCase] = field(default_factory=list)
    wrong_cases: dict[str, WrongCase] = field(default_factory=dict)  # Of the written ones.
    cases_right: int = 0
    mistake: str | None = None  # The named mistake that it behaves like.
    # Whether the file, its names or its parameters must be mended before answers matter.
    is_broken: bool = False
    is_unwritten: bool = False


@dataclass
class TestsResult:
    count: int
    problems: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    judged: int = 0  # In this and `valid`, a test that repeats another does not count again.
    valid: int = 0
    valid_share: float = 0  # For the score. It need not be `valid / judged`: see `Tally`.
    own: int = 0  # Valid tests other than the supplied one.
    own_red: int = 0  # Those of them that fail on the learner's code.
    has_no_test: bool = False  # Its one problem is that no test checks the code.
    empty: list[str] = field(default_factory=list)  # They pass without asserting anything.


@dataclass
class MistakesResult:
    total: int
    problems: list[Finding] = field(default_factory=list)
    could_run: bool = True
    caught: int = 0
    missed: list[str] = field(default_factory=list)
    why: Finding | None = None  # Why the tests catch so little, where that can be told.
