"""One try at one request: sending it, reading its events, and finding out how it ended."""

import os
import re
import signal
from contextlib import suppress

from katabox.errors import KataFaultError, MachineError
from katabox.protocol.events import (
    Accident,
    Broke,
    Ending,
    Event,
    Finished,
    SignalledItself,
    Spoilt,
    StrayOutput,
    Transcript,
)
from katabox.protocol.facts import Cause, Place, Trouble
from katabox.protocol.requests import Request
from katabox.protocol.steps import Doing, Step
from katabox.protocol.wire import line_of, record_in
from katabox.protocol.work import LEARNERS_FOLDER

from .launching import SCRATCH_PREFIX
from .meter import Meter
from .sandboxes import Sandbox

MOST_STRAY_OUTPUT = 20_000_000
KEPT_STRAY_OUTPUT = 1 << 16
TICKS_TO_SAY_WHERE = 40
SAID = Event | Ending | SignalledItself
# Python's fault handler can only write text.
DUMPED_FRAME = re.compile(
    rf'File "[^"]*?{SCRATCH_PREFIX}[^"\\/]*[\\/](?:\d+/)?{LEARNERS_FOLDER}[\\/]([^"]+)", line (\d+)'
)
DUMP_LINE = re.compile(rb'Timeout \(|Thread 0x|  File "|  <no Python frame>|  \.\.\.|\r?\n')


class Attempt:
    def __init__(self, sandbox: Sandbox, token: bytes, request: Request, is_first: bool) -> None:
        self.sandbox, self.token, self.request, self.is_first = sandbox, token, request, is_first
        self.meter = Meter(sandbox, request.budget)
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self.stray, self.stray_size = bytearray(), 0
        self.has_signalled_itself = False
        self.ended_for: tuple[Cause, Step] | None = None
        self.ticks_since = 0

    def run(self) -> None:
        """Return when the task has ended, or the sandbox has."""
        opening = [self.token, b"\n", line_of(self.request.bench)] if self.is_first else []
        with suppress(OSError):  # A dead sandbox is noticed when it does not answer.
            self.sandbox.requests.write(b"".join([*opening, line_of(self.request.task)]))
            self.sandbox.requests.flush()
        while self.ending is None and (line := self.sandbox.events.readline(MOST_STRAY_OUTPUT)):
            stray, is_ours, said = line.partition(self.token)  # The rest cannot imitate an event.
            if stray:
                self.note_stray(stray)
            if is_ours:
                self.note(said)
            elif self.stray_size > MOST_STRAY_OUTPUT:
                self.ended_for = self.ended_for or (Cause.FLOOD, self.sandbox.step())
                return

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

    def tick(self) -> None:
        """Called by the runner's thread while `run` waits in another."""
        if self.ended_for:
            self.ticks_since += 1
            if self.ticks_since > TICKS_TO_SAY_WHERE:
                self.sandbox.kill()
            if self.ticks_since > 5 * TICKS_TO_SAY_WHERE:
                self.sandbox.abandon()
        elif cause := self.meter.overrun():
            self.ended_for = cause, self.sandbox.step()
            if cause is Cause.VANISHED:
                self.sandbox.abandon()
            elif hasattr(signal, "SIGUSR1"):  # It says where it is, and dies.
                with suppress(OSError):
                    os.kill(self.sandbox.pid(), signal.SIGUSR1)
            else:
                self.sandbox.kill()

    @property
    def leaves_it_fit(self) -> bool:
        return self.ending == Finished(is_worn=False) and not self.ended_for

    def transcript(self, is_last_try: bool) -> Transcript:
        """Raise MachineError if the machine may be at fault, and KataFaultError if the kata is."""
        accident = None if isinstance(self.ending, Finished) else self.accident(is_last_try)
        return Transcript(self.request, self.events, accident, self.meter.seconds)

    def accident(self, is_last_try: bool) -> Accident:
        cause, step = self.ended_for or (None, self.sandbox.step())
        said = self.stray.decode(errors="replace")
        broke = self.ending.message if isinstance(self.ending, Broke) else None
        if isinstance(self.ending, Spoilt):
            trouble = self.ending.trouble
        elif cause is Cause.VANISHED:
            raise MachineError("the checker's process did not start, or was stopped for too long")
        elif broke and self.ending == Broke(broke, is_the_machine=True):
            raise MachineError(broke)
        elif cause or broke:
            trouble = Trouble(cause or Cause.ERROR, broke or "", place=place_in(said))
        else:
            trouble = Trouble(self.cause_of_death(said, is_last_try), place=place_in(said))
        if step.doing is Doing.STARTING:
            raise MachineError(f"the checker could not start: {broke or last_line(said)}")
        if step.doing is Doing.KATA:
            fault = broke or "its reference or its cases hang or crash"
            raise KataFaultError(f"the kata itself has a fault: {fault}")
        return Accident(step, trouble)

    def cause_of_death(self, said: str, is_last_try: bool) -> Cause:
        """A death is put down to the code only when it has happened on every try."""
        self.sandbox.kill()
        status = self.sandbox.status()
        has_crashed = "Fatal Python error" in said or "Windows fatal exception" in said
        is_killed = status < 0 and not (has_crashed or self.has_signalled_itself)
        if is_killed or not is_last_try:
            how = f"signal {-status}" if status < 0 else f"status {status}"
            raise MachineError(f"the checker's process was ended from outside ({how})")
        if "MemoryError" in said:
            return Cause.MEMORY
        return Cause.CRASH if has_crashed or status < 0 else Cause.VANISHED


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2] or "it ended without a word"


def place_in(dump: str) -> Place | None:
    frame = DUMPED_FRAME.search(dump.rpartition("Timeout (")[2])
    return Place(frame[1].replace("\\", "/"), int(frame[2])) if frame else None
