"""What a sandbox reports, and the transcript that a runner makes of it."""

from typing import NamedTuple

from .facts import ErrorInfo, Outcome, Place, Shape, StepKind
from .requests import Request
from .steps import Step
from .survey import Surveyed


class KeyWritten(NamedTuple):
    cases: tuple[str, ...]
    observations: tuple[str, ...]
    shapes: dict[str, Shape]
    compiled: str


class Inspected(NamedTuple):
    faults: tuple[str, ...]
    unsteady: tuple[str, ...]  # The cases whose answers depend on chance or on a set's order.


class Loaded(NamedTuple):
    """The learner's module was imported."""

    shapes: dict[str, Shape]
    other_callables: tuple[str, ...]


class Observed(NamedTuple):
    """What the next cases did, each as `observations.written` gives it."""

    observations: tuple[str, ...]


class Printed(NamedTuple):
    place: Place | None


class StrayOutput(NamedTuple):
    """Added by the runner: something was written straight to a standard stream."""


class WentOutside(NamedTuple):
    """Sent before a call that the statement does not cover, which may never return."""

    test: str
    call: str


class TwinFound(NamedTuple):
    """A learner's helper gave the same answer to the same call as one of the kata's functions."""

    helper: str
    name: str


class FileFailed(NamedTuple):
    file: str
    outcome: Outcome


class TestEnded(NamedTuple):
    test: str
    outcome: Outcome


class Stepped(NamedTuple):
    """One step of a trace. It may never end, so it is sent as it starts and again with its news."""

    number: int
    kind: StepKind
    place: Place
    function: str
    depth: int
    changed: dict[str, str]
    printed: str = ""
    returned: str | None = None
    raised: str | None = None


class Traced(NamedTuple):
    """How a traced call or test ended."""

    steps: int
    printed: str = ""
    printed_last: str = ""  # By the last statement that ran.
    result: str | None = None
    observation: str | None = None  # Of the last statement, if it ran and its value is not huge.
    error_info: ErrorInfo | None = None
    has_loaded: bool = True
    met_a_breakpoint: bool = False
    returned_at: Place | None = None  # Where the result was first returned.


class SignalledItself(NamedTuple):
    """So if the process is now killed, the machine did not do it."""


class Finished(NamedTuple):
    is_worn: bool = False  # The sandbox must not be used again.


class Spoilt(NamedTuple):
    """An accident ended the task."""

    error_info: ErrorInfo


class Broke(NamedTuple):
    """The sandbox's own code failed."""

    message: str
    is_the_machine: bool


Event = (
    KeyWritten
    | Inspected
    | Loaded
    | Observed
    | Printed
    | StrayOutput
    | WentOutside
    | TwinFound
    | FileFailed
    | TestEnded
    | Stepped
    | Traced
    | Surveyed
)
Ending = Finished | Spoilt | Broke


class Accident(NamedTuple):
    step: Step
    error_info: ErrorInfo


class Transcript(NamedTuple):
    """One request's events. The machine's failures never get here: the runner tries again."""

    request: Request
    events: list[Event]
    accident: Accident | None = None
    seconds: float = 0.0  # Of its budget, roughly.
