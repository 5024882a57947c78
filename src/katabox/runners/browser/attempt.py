"""One try at one request in a worker, which has no processor clock that could be read.

Time counts a tick at a time, and only while the worker's process is seen to run. So a frozen page
or a closed lid counts as one tick. A throttled page is slow at the laps too, and gets more time.
"""

from collections.abc import Callable

from katabox.errors import MachineError
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Cause
from katabox.protocol.requests import Request
from katabox.protocol.steps import Doing, Step
from katabox.runners.event_reader import EventReader, last_line, place_in

from ..limits import Limits
from .workers import Pulse, Worker

SILENCE_SECONDS = 0.6
LONGEST_START, LONGEST_STOP = 120, 10
# After a hang the code has failed, and its other cases are only counted. Each further hang costs
# a new worker, so they get less time here, or the report would come too late.
SHARE_OF_A_CASE_AFTER_A_HANG = 0.25


class Attempt:
    def __init__(
        self, worker: Worker, request: Request, is_fresh: bool, slowness: Callable[[], float]
    ) -> None:
        self.worker, self.request, self.is_fresh = worker, request, is_fresh
        self.reader = EventReader()
        self.limits = Limits(request.budget, worker.step.serial, slowness)
        self.follows_a_hang = False
        self.last: Pulse | None = None
        self.silence = self.stopped = 0.0

    def hear(self, pulse: Pulse) -> None:
        self.last, self.silence = pulse, 0
        for is_event, text in pulse.said:
            (self.reader.note if is_event else self.reader.note_stray)(text)
        if pulse.state == "flooded" or self.reader.is_flooded:
            self.end_for(Cause.FLOOD)
        elif pulse.state == "overflowed":
            self.end_for(Cause.RECURSION)

    def tick(self, seconds: float) -> None:
        worker = self.worker
        has_stirred, worker.has_stirred = worker.has_stirred, False
        self.stopped = 0 if has_stirred else self.stopped + seconds
        if self.has_vanished:
            self.end_for(Cause.VANISHED)
        elif has_stirred:
            self.silence += seconds if self.last else 0
            is_waiting = self.last is not None and self.last.state == "waiting"
            self.limits.count(worker.step, *((0, seconds) if is_waiting else (seconds, 0)))
            if cause := self.limit_reached():
                self.end_for(cause)

    def limit_reached(self) -> Cause | None:
        """The page may have been slowed since its speed was measured, so a limit is seen twice."""
        step = self.limited(self.worker.step)
        if not self.limits.reached(step):
            return None
        self.limits.slowness = None
        return self.limits.reached(step)

    def limited(self, step: Step) -> Step:
        is_hurried = self.follows_a_hang and step.doing is Doing.CASE
        return step._replace(
            seconds=step.seconds * (SHARE_OF_A_CASE_AFTER_A_HANG if is_hurried else 1)
        )

    @property
    def has_hung(self) -> bool:
        ended_for = self.reader.ended_for
        return ended_for is not None and ended_for[0] in (Cause.TOO_SLOW, Cause.WAITING)

    def end_for(self, cause: Cause) -> None:
        self.reader.ended_for = self.reader.ended_for or (cause, self.worker.step)

    @property
    def is_over(self) -> bool:
        return not self.worker.is_busy or self.reader.ended_for is not None

    @property
    def has_vanished(self) -> bool:
        return self.stopped > (LONGEST_STOP if self.worker.has_answered else LONGEST_START)

    @property
    def has_gone_silent(self) -> bool:
        """It is inside one long operation, and may have moved on since it last said where."""
        return self.silence > SILENCE_SECONDS

    def transcript(self, is_last_try: bool) -> Transcript:
        def cause_of_death(said: str) -> Cause:
            if not is_last_try or self.last is None:
                raise MachineError(f"the checker's worker ended: {last_line(said)}")
            return Cause.CRASH if self.last.state == "crashed" else Cause.VANISHED

        accident = self.reader.accident(self.worker.step, cause_of_death)
        if accident and self.last and not accident.error_info.place:
            error_info = accident.error_info._replace(place=place_in(self.last.where))
            accident = accident._replace(error_info=error_info)
        return Transcript(self.request, self.reader.events, accident, self.limits.seconds)
