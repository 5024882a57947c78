"""Driving the judge's generators in a page, one at a time and in order."""

from collections import deque
from collections.abc import Callable, Generator
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from katabox.errors import KataFaultError, MachineError
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Place
from katabox.protocol.requests import ReferenceBench, Request
from katabox.runners.limits import LONGEST_TICK, ORDINARY_LAPS_A_SECOND, lap

from .queue import WorkerQueue
from .workers import REFERENCE, Pulse, WorkerControl, Workers

MEASURING_SECONDS = 0.25
FEWEST_LAPS = 300  # A thread that has been idle is favoured at first, so a short trial flatters.
# Pyodide is two or three times as slow as Python. Allowing for all of that would take a test that
# hangs past the 15 seconds in which it must be reported.
SHARE_ALLOWED_FOR = 0.7


def slowness(busy_workers: int, cores: int) -> float:
    """Return how many seconds here count as one on an ordinary processor, and at least 1."""
    used, laps = 0.0, 0
    while used < MEASURING_SECONDS or laps < FEWEST_LAPS:
        began = monotonic()
        lap()
        used += min(monotonic() - began, LONGEST_TICK)  # A pause counts as it does for a task.
        laps += 1
    # Measuring takes a core too, which the workers do not otherwise have to share.
    crowding = max(cores, busy_workers + 1) / max(cores, busy_workers)
    return max(1, SHARE_ALLOWED_FOR * ORDINARY_LAPS_A_SECOND * used / laps / crowding)


WORKERS_IN_A_CHECK = 3
SPARES_FOR_A_HANG = 2  # Each hang costs a worker, and one is seldom the last.
SECONDS_TO_FINISH = 0.5  # For a task that nobody wants now. Wiping costs less than replacing.


class Job(NamedTuple):
    asking: Generator[list[Request], list[Transcript], Any]
    scope: int  # Whose code it runs.
    succeed: Callable[[Any], None]
    fail: Callable[[BaseException], None]
    on_running: Callable[[Place], None]  # Told the learner's line when a request has taken long.


class BrowserRunner:
    def __init__(self, page: WorkerControl, cores: int) -> None:
        self.workers, self.cores = Workers(page), cores
        self.slowness: float | None = None
        self.waiting: deque[Job] = deque()
        self.job: Job | None = None
        self.queues: dict[type, WorkerQueue] = {}
        self.finishing: list[WorkerQueue] = []
        self.left_to_finish = 0.0
        self.closed_scopes: set[int] = set()
        self.is_going_on = False

    def prepare(self) -> None:
        while len(self.workers.living) < WORKERS_IN_A_CHECK:
            self.workers.start()

    @property
    def needs_ticks(self) -> bool:
        return bool(self.job or self.finishing)

    def submit(self, job: Job) -> None:
        self.waiting.append(job)
        self.go_on()

    def cancel(self, job: Job) -> None:
        if job is self.job:
            self.job = None
            self.stop_queues()
        elif job in self.waiting:
            self.waiting.remove(job)
        job.asking.close()
        self.go_on()

    def close_scope(self, scope: int) -> None:
        self.closed_scopes.add(scope)
        self.go_on()

    def receive(self, worker: int, pulse: Pulse | None) -> None:
        if worker in self.workers.living:
            self.workers.living[worker].receive(pulse)
            self.go_on()

    def tick(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_TICK)
        self.left_to_finish -= seconds
        for queue in self.queues.values():
            queue.tick(seconds)
            if self.job and queue.attempt and (place := queue.attempt.still_running()):
                self.job.on_running(place)
                self.start_spares()
        self.go_on()

    def start_spares(self) -> None:
        """Only on a core that is idle, since the code may yet prove slow and right."""
        if self.cores > self.busy_workers:
            unused = sum(worker.owner is None for worker in self.workers.living.values())
            for _ in range(SPARES_FOR_A_HANG - unused):
                self.workers.start()

    @property
    def busy_workers(self) -> int:
        return sum(queue.is_busy for queue in self.queues.values())

    def go_on(self) -> None:
        if self.is_going_on:  # The end of one job may submit the next, hundreds of times in a row.
            return
        self.is_going_on = True
        try:
            while self.tend_queues() or self.begin_next():
                pass
        finally:
            self.is_going_on = False
        if not self.needs_ticks:
            living = self.workers.living
            self.workers.end_idle(lambda worker: worker.owner in self.closed_scopes)
            self.workers.end_idle(lambda it: it.owner is None and len(living) > WORKERS_IN_A_CHECK)
            self.closed_scopes.clear()

    def tend_queues(self) -> bool:
        """Return whether the judge was told something, and so may have asked for more."""
        if job := self.job:
            try:
                ended = [t for queue in self.queues.values() if (t := queue.go_on())]
            except (MachineError, KataFaultError) as error:
                self.stop_queues()
                self.advance(job, partial(job.asking.throw, error))
                return True
            if ended:
                self.advance(job, partial(job.asking.send, ended))
                return True
        return False

    def begin_next(self) -> bool:
        may_finish = any(queue.is_busy and not queue.is_stuck for queue in self.finishing)
        if self.left_to_finish <= 0 or not may_finish:
            while self.finishing:
                self.finishing.pop().release()
        if self.needs_ticks or not self.waiting:
            return False
        job = self.job = self.waiting.popleft()
        self.slowness = None
        # Memory allows for one learner's workers at a time.
        self.workers.end_idle(lambda worker: worker.owner not in (None, REFERENCE, job.scope))
        self.advance(job, partial(next, job.asking))
        return True

    def advance(self, job: Job, resume: Callable[[], list[Request]]) -> None:
        try:
            requests = resume()
        except BaseException as ending:
            self.job = None
            self.stop_queues()
            if isinstance(ending, StopIteration):
                job.succeed(ending.value)
            else:
                job.fail(ending)
            return
        for request in requests:
            kind = type(request.bench)
            owner = REFERENCE if kind is ReferenceBench else job.scope
            self.queues.setdefault(kind, WorkerQueue(self.workers, owner, self.job_slowness))
            self.queues[kind].requests.append(request)

    def job_slowness(self) -> float:
        """A hung worker takes seconds to leave its core, so after a hang the last figure stands."""
        if not (self.slowness and any(queue.has_hung for queue in self.queues.values())):
            self.slowness = max(self.slowness or 1, slowness(self.busy_workers, self.cores))
        return self.slowness

    def stop_queues(self) -> None:
        self.finishing += self.queues.values()
        self.queues, self.left_to_finish = {}, SECONDS_TO_FINISH
