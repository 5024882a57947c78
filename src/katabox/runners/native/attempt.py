"""One try at one request: sending it, reading its events, and finding out how it ended."""

import os
import signal
from contextlib import suppress
from functools import partial

from katabox.errors import MachineError
from katabox.protocol.codec import line_of
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Cause
from katabox.protocol.requests import Request
from katabox.runners.event_reader import MOST_STRAY_OUTPUT, EventReader

from .meter import Meter
from .sandboxes import Sandbox

TICKS_TO_SAY_WHERE = 40


class Attempt:
    def __init__(self, sandbox: Sandbox, token: bytes, request: Request, is_first: bool) -> None:
        self.sandbox, self.token, self.request, self.is_first = sandbox, token, request, is_first
        self.meter = Meter(sandbox, request.budget)
        self.reader = EventReader()
        self.ticks_since = 0

    def run(self) -> None:
        """Return when the task has ended, or the sandbox has."""
        opening = [self.token, b"\n", line_of(self.request.bench)] if self.is_first else []
        with suppress(OSError):  # A dead sandbox is noticed when it does not answer.
            self.sandbox.requests.write(b"".join([*opening, line_of(self.request.task)]))
            self.sandbox.requests.flush()
        reader = self.reader
        while reader.ending is None and (line := self.sandbox.events.readline(MOST_STRAY_OUTPUT)):
            stray, is_ours, said = line.partition(self.token)  # The rest cannot imitate an event.
            if stray:
                reader.note_stray(stray)
            if is_ours:
                reader.note(said)
            elif reader.is_flooded:
                reader.ended_for = reader.ended_for or (Cause.FLOOD, self.sandbox.step())
                return

    def tick(self) -> None:
        """Called by the runner's thread while `run` waits in another."""
        if self.reader.ended_for:
            self.ticks_since += 1
            if self.ticks_since > TICKS_TO_SAY_WHERE:
                self.sandbox.kill()
            if self.ticks_since > 5 * TICKS_TO_SAY_WHERE:
                self.sandbox.abandon()
        elif cause := self.meter.overrun():
            self.reader.ended_for = cause, self.sandbox.step()
            if cause is Cause.VANISHED:
                self.sandbox.abandon()
            elif hasattr(signal, "SIGUSR1"):  # It says where it is, and dies.
                with suppress(OSError):
                    os.kill(self.sandbox.pid(), signal.SIGUSR1)
            else:
                self.sandbox.kill()

    def transcript(self, is_last_try: bool) -> Transcript:
        """Raise MachineError if the machine may be at fault, and KataFaultError if the kata is."""
        cause_of_death = partial(self.cause_of_death, is_last_try=is_last_try)
        accident = self.reader.accident(self.sandbox.step(), cause_of_death)
        return Transcript(self.request, self.reader.events, accident, self.meter.limits.seconds)

    def cause_of_death(self, said: str, is_last_try: bool) -> Cause:
        """A death is put down to the code only when it has happened on every try."""
        self.sandbox.kill()
        status = self.sandbox.status()
        has_crashed = "Fatal Python error" in said or "Windows fatal exception" in said
        is_killed = status < 0 and not (has_crashed or self.reader.has_signalled_itself)
        if is_killed or not is_last_try:
            how = f"signal {-status}" if status < 0 else f"status {status}"
            raise MachineError(f"the checker's process was ended from outside ({how})")
        if "MemoryError" in said:
            return Cause.MEMORY
        return Cause.CRASH if has_crashed or status < 0 else Cause.VANISHED
