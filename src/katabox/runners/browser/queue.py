"""Serving one kind of bench in order, with a clean worker whenever the last is spoilt."""

from collections import deque
from collections.abc import Callable

from katabox.errors import MachineError
from katabox.protocol.codec import line_of
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Cause, Place
from katabox.protocol.requests import Bench, Request
from katabox.runners.event_reader import EventReader, last_line, place_in
from katabox.runners.limits import Limits
from katabox.runners.retries import Tries

from .workers import Pulse, Worker, Workers

SILENCE_SECONDS = 0.6
STALE_SECONDS = 0.5  # For a measure of the page's speed.
LONGEST_START, LONGEST_STOP = 120, 10


class WorkerAttempt:
    """One try at one request in a worker, which has no processor clock that could be read.

    Time counts a tick at a time, and only while the worker's process is seen to run. So a frozen
    page or a closed lid counts as one tick. A throttled page is slow at laps too, and gets longer.
    """

    def __init__(
        self, worker: Worker, request: Request, is_fresh: bool, slowness: Callable[[], float]
    ) -> None:
        self.worker, self.request, self.is_fresh = worker, request, is_fresh
        self.reader = EventReader()
        self.limits = Limits(request.budget, worker.step.serial, slowness)
        self.has_told = False
        self.last: Pulse | None = None
        self.silence = self.stopped = self.since_measured = 0.0

    def receive(self, pulse: Pulse) -> None:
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
            self.since_measured += seconds if self.limits.slowness else 0
            self.silence += seconds if self.last else 0
            is_waiting = self.last is not None and self.last.state == "waiting"
            self.limits.count(worker.step, *((0, seconds) if is_waiting else (seconds, 0)))
            if cause := self.limit_reached():
                self.end_for(cause)

    def limit_reached(self) -> Cause | None:
        """The page may have been slowed since its speed was measured, so that is done again."""
        step = self.worker.step
        if self.limits.reached(step) and self.since_measured > STALE_SECONDS:
            self.limits.slowness, self.since_measured = None, 0
        return self.limits.reached(step)

    def still_running(self) -> Place | None:
        """Return the learner's line, once, when the task has taken long."""
        if self.has_told or not (self.last and self.limits.is_worth_telling(self.worker.step)):
            return None
        place = place_in(self.last.where)
        self.has_told = place is not None
        return place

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
            info = accident.error_info._replace(place=place_in(self.last.where))
            accident = accident._replace(error_info=info)
        return Transcript(self.request, self.reader.events, accident, self.limits.seconds)


class WorkerQueue:
    def __init__(self, workers: Workers, owner: int, slowness: Callable[[], float]) -> None:
        self.workers, self.owner, self.slowness = workers, owner, slowness
        self.requests: deque[Request] = deque()
        self.tries = Tries()
        self.worker: Worker | None = None
        self.bench: Bench | None = None
        self.attempt: WorkerAttempt | None = None
        # Sending every step and line is slow, so it starts only when a worker has gone silent.
        self.is_closely_watched = False
        self.has_hung = False

    def go_on(self) -> Transcript | None:
        """Do what can be done now, and return the transcript of a request that has ended."""
        transcript = None
        if self.attempt and self.attempt.is_over:
            transcript = self.conclude(self.attempt)
        elif self.attempt and self.attempt.has_gone_silent and not self.is_closely_watched:
            self.is_closely_watched = True
            self.release()
        if self.requests and not self.attempt:
            self.begin(self.requests[0])
        return transcript

    def begin(self, request: Request) -> None:
        if request.bench != self.bench:
            self.release()
        is_fresh = self.worker is None
        worker = self.worker = self.worker or self.workers.take(self.owner)
        self.bench = request.bench
        self.attempt = WorkerAttempt(worker, request, is_fresh, self.slowness)
        worker.listener, worker.is_busy = self.attempt.receive, True
        lines = [line_of(record) for record in [request.bench] * is_fresh + [request.task]]
        self.workers.page.send(worker.number, lines, self.is_closely_watched)

    def conclude(self, attempt: WorkerAttempt) -> Transcript | None:
        try:
            transcript = self.tries.believed(attempt.transcript, attempt.is_fresh)
        finally:
            self.attempt = None
            self.has_hung |= attempt.has_hung
            if not attempt.reader.leaves_it_fit:
                self.release()
            if attempt.has_vanished:  # A browser keeps them in one process, so all have gone.
                self.workers.end_idle(lambda _: True)
        if transcript:
            self.requests.popleft()
            self.tries = Tries()
        return transcript

    def tick(self, seconds: float) -> None:
        if self.attempt:
            self.attempt.tick(seconds)
            self.workers.page.ping(self.attempt.worker.number)

    @property
    def is_stuck(self) -> bool:
        return self.attempt is not None and self.attempt.has_told

    @property
    def is_busy(self) -> bool:
        return self.worker is not None and self.worker.is_busy

    def release(self) -> None:
        if self.worker:
            self.workers.give_back(self.worker)
        self.worker = self.bench = self.attempt = None
