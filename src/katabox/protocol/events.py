"""What a sandbox reports, and the transcript that a runner makes of it."""

from typing import NamedTuple

from .facts import Outcome, Place, Shape, Trouble
from .requests import Request
from .steps import Step


class KeyWritten(NamedTuple):
    cases: tuple[str, ...]
    sightings: tuple[str, ...]
    shapes: dict[str, Shape]
    compiled: str


class Loaded(NamedTuple):
    """The learner's module was imported."""

    shapes: dict[str, Shape]
    other_callables: tuple[str, ...]


class Sighted(NamedTuple):
    """What the next cases did, each as `sightings.written` gives it."""

    sightings: tuple[str, ...]


class Printed(NamedTuple):
    place: Place | None


class StrayOutput(NamedTuple):
    """Added by the runner: something was written straight to a standard stream."""


class WentOutside(NamedTuple):
    """Sent before a call that the statement does not cover, which may never return."""

    test: str
    call: str


class FileFailed(NamedTuple):
    file: str
    outcome: Outcome


class TestEnded(NamedTuple):
    test: str
    outcome: Outcome


class SignalledItself(NamedTuple):
    """So if the process is now killed, the machine did not do it."""


class Finished(NamedTuple):
    is_worn: bool = False  # The sandbox must not be used again.


class Spoilt(NamedTuple):
    """An accident ended the task."""

    trouble: Trouble


class Broke(NamedTuple):
    """The sandbox's own code failed."""

    message: str
    is_the_machine: bool


Event = KeyWritten | Loaded | Sighted | Printed | StrayOutput | WentOutside | FileFailed | TestEnded
Ending = Finished | Spoilt | Broke


class Accident(NamedTuple):
    step: Step
    trouble: Trouble


class Transcript(NamedTuple):
    """One request's events. The machine's failures never get here: the runner tries again."""

    request: Request
    events: list[Event]
    accident: Accident | None = None
    seconds: float = 0.0  # Of its budget, roughly.
