"""What can be known about a run. Facts stay facts until the judge words them."""

from enum import Enum
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Cause(str, Enum):
    ERROR = "error"
    ASSERTION = "assertion"
    UNWRITTEN = "unwritten"
    PROGRAM = "program"  # It tried to start another process.
    # Only a test has these.
    WRONG_CALL = "wrong call"  # With arguments that the kata's function cannot take.
    PRYING = "prying"  # It used a result in a way that the learner's own class may allow.
    NOT_IN_MODULE = "not in module"
    NO_FIXTURE = "no fixture"
    UNCOLLECTED = "uncollected"
    UNEXPECTED_PASS = "unexpected pass"
    # Accidents that the sandbox sees.
    INPUT = "input"
    DEBUGGER = "debugger"
    FLOOD = "flood"
    EXIT = "exit"
    HARD_EXIT = "hard exit"
    RECURSION = "recursion"
    MEMORY = "memory"
    # Accidents that only its runner sees.
    TOO_SLOW = "too slow"
    WAITING = "waiting"
    OVER_BUDGET = "over budget"
    CRASH = "crash"
    VANISHED = "vanished"


class Value(NamedTuple):
    """A variable, or an attribute such as `self.items`."""

    name: str
    text: str
    kind: str  # Its class.
    length: int | None = None


HANGS = (Cause.TOO_SLOW, Cause.WAITING)


class ErrorInfo(NamedTuple):
    """Why something did not end well."""

    cause: Cause
    error: str = ""  # The exception's class.
    message: str = ""
    place: Place | None = None  # The learner's innermost line.
    test_place: Place | None = None  # The innermost line in a test file.
    name: str | None = None  # The variable, attribute or fixture that was not there.
    # Only where an error is to be explained: what the function at `place` could see, and which
    # bytes of that line failed.
    values: tuple[Value, ...] = ()
    columns: tuple[int, int] | None = None
    did_not_raise: bool = False  # A test expected an error, and none came. `name` is its class.


class Call(NamedTuple):
    """One call to the kata. Both results are None where two right solutions could differ."""

    text: str
    gives: str | None = None
    raises: str | None = None


class Answer(NamedTuple):
    """One entry of a test's log, written so that two solutions can be compared."""

    call: str
    gives: str | None = None  # None after an error, and where two right solutions could differ.
    leaves: str | None = None  # The call's text afterwards, which shows a changed argument.
    raises: str | None = None

    def contradicts(self, other: "Answer") -> bool:
        are_definite = (self.gives or self.raises) and (other.gives or other.raises)
        return self.call == other.call and bool(are_definite) and self != other


class Comparison(NamedTuple):
    """The assertion that failed. A side is None when it has no value worth showing."""

    operator: str = ""
    left: str | None = None
    right: str | None = None
    has_literal: bool = False  # One side is written out in the test.
    is_of_an_answer: bool = False  # What it examined is what the kata had answered.
    # If the sides are floats that differ only by rounding: the largest that stands for a 0.
    rounding: float | None = None
    is_inside: bool = False  # It owes nothing to the test's calls that are outside the statement.
    kinds: tuple[str, str] | None = None  # Their classes, if one is an object and the other plain.


class Status(str, Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    NOT_RUN = "not run"  # It ran on the reference, and this round did not have it.


class Outcome(NamedTuple):
    """What happened to one test, or to a file that did not load, and what it asked of the kata."""

    status: Status
    error_info: ErrorInfo | None = None
    comparison: Comparison | None = None
    calls: int = 0
    log: tuple[Answer, ...] = ()
    last: Call | None = None
    outside: str | None = None  # The first call that the statement does not cover.
    last_was_outside: bool = False
    varies: bool = False  # It made a call that has more than one right answer.
    unpromised: bool = False  # It looked at something that is the learner's to choose.
    seconds: float = 0.0
    printed: str = ""  # Only of a failure on the learner's code.
    shared_calls: int = 0  # Made earlier by imports and fixtures, whose results it may look at.
    uncounted: str | None = None  # The first call whose input the teacher does not stand behind.
    wording_at: tuple[Place, ...] = ()  # Where it read an error's message, which always agrees.
    has_set_aside: bool = False  # The reference was let off one of its assertions.
    own_id: str | None = None  # Its id in this round, if that differs from the reference's.

    @property
    def is_a_catch(self) -> bool:
        """On a mistake, only a failure within the statement shows anything."""
        return self.status is Status.FAILED and not self.last_was_outside

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def cause(self) -> Cause | None:
        return self.error_info.cause if self.error_info else None


class StepKind(str, Enum):
    CALL = "call"  # A function starts.
    LINE = "line"
    BACK = "back"  # A line goes on, after a call that it made.


class Parameters(NamedTuple):
    names: tuple[str, ...]
    fewest: int
    most: int  # By position. Less than `fewest` when no call by position can work.


class Shape(NamedTuple):
    """One of the kata's names, as a solution defines it."""

    is_callable: bool
    parameters: Parameters | None
    built_in_bases: tuple[str, ...]  # Of an exception class, nearest first.
    methods: dict[str, Parameters]
