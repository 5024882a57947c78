"""What a sandbox has said during one task, and what its ending means. Every runner follows this."""

import re
from collections.abc import Callable

from katabox.errors import KataFaultError, MachineError
from katabox.protocol.codec import record_in
from katabox.protocol.events import (
    Accident,
    Broke,
    Ending,
    Event,
    Finished,
    SignalledItself,
    Spoilt,
    StrayOutput,
)
from katabox.protocol.facts import HANGS, Cause, ErrorInfo, Place
from katabox.protocol.observations import is_test
from katabox.protocol.steps import Doing, Step
from katabox.protocol.work import LEARNERS_FOLDER, SCRATCH_PREFIX

MOST_STRAY_OUTPUT = 20_000_000
KEPT_STRAY_OUTPUT = 1 << 16
SAID = Event | Ending | SignalledItself
# Python's fault handler can only write text.
DUMPED_FRAME = re.compile(
    rf'File "[^"]*?{SCRATCH_PREFIX}[^"\\/]*[\\/](?:\d+/)?{LEARNERS_FOLDER}[\\/]([^"]+)", line (\d+)'
)
DUMP_LINE = re.compile(rb'Timeout \(|Thread 0x|  File "|  <no Python frame>|  \.\.\.|\r?\n')


class EventReader:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self.stray, self.stray_size = bytearray(), 0
        self.has_signalled_itself = False
        self.ended_for: tuple[Cause, Step] | None = None  # Set by a runner that ends the task.

    def note(self, line: bytes) -> None:
        try:
            said = record_in(line, SAID)
        except ValueError:
            said = Broke("it sent something unreadable", is_the_machine=False)
        if isinstance(said, Ending):
            self.ending = said
        elif isinstance(said, SignalledItself):
            self.has_signalled_itself = True
        else:
            self.events.append(said)

    def note_stray(self, text: bytes) -> None:
        self.stray_size += len(text)
        self.stray += text
        del self.stray[:-KEPT_STRAY_OUTPUT]
        is_new = not (self.events and isinstance(self.events[-1], StrayOutput))
        if is_new and not DUMP_LINE.match(text):
            self.events.append(StrayOutput())

    @property
    def is_flooded(self) -> bool:
        return self.stray_size > MOST_STRAY_OUTPUT

    @property
    def leaves_it_fit(self) -> bool:
        return self.ending == Finished(is_worn=False) and not self.ended_for

    def accident(self, last_step: Step, cause_of_death: Callable[[str], Cause]) -> Accident | None:
        """Raise MachineError if the machine may be at fault, and KataFaultError if the kata is.

        `cause_of_death` is given the stray output of a sandbox that ended without saying why.
        """
        if isinstance(self.ending, Finished):
            return None
        cause, step = self.ended_for or (None, last_step)
        said = self.stray.decode(errors="replace")
        broke = self.ending.message if isinstance(self.ending, Broke) else None
        if isinstance(self.ending, Spoilt):
            info = self.ending.error_info
        elif cause is Cause.VANISHED:
            raise MachineError("the checker's process did not start, or was stopped for too long")
        elif broke and self.ending == Broke(broke, is_the_machine=True):
            raise MachineError(broke)
        elif cause or broke:
            info = ErrorInfo(cause or Cause.ERROR, broke or "", place=place_in(said))
        else:
            info = ErrorInfo(cause_of_death(said), place=place_in(said))
        if step.doing is Doing.STARTING:
            raise MachineError(f"the checker could not start: {broke or last_line(said)}")
        if step.doing is Doing.KATA:
            raise KataFaultError(
                f"the kata itself has a fault: {broke or mishap(step, info.cause)}"
            )
        return Accident(step, info)


def mishap(step: Step, cause: Cause) -> str:
    if not is_test(step.subject):
        return "its reference or its cases hang or crash"
    if cause in HANGS:
        return f"the solution does not finish {step.subject} in {step.seconds:g} seconds"
    return f"the solution crashes in {step.subject}"


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2] or "it ended without a word"


def place_in(dump: str) -> Place | None:
    frame = DUMPED_FRAME.search(dump.rpartition("Timeout (")[2])
    return Place(frame[1].replace("\\", "/"), int(frame[2])) if frame else None
