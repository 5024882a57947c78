"""Serving one kind of bench in order, with a clean worker whenever the last is spoilt."""

from collections import deque
from collections.abc import Callable

from katabox.protocol.codec import line_of
from katabox.protocol.events import Transcript
from katabox.protocol.requests import Bench, Request
from katabox.runners.retries import Tries

from .attempt import Attempt
from .workers import Worker, Workers


class Queue:
    def __init__(self, workers: Workers, owner: int, slowness: Callable[[], float]) -> None:
        self.workers, self.owner, self.slowness = workers, owner, slowness
        self.requests: deque[Request] = deque()
        self.tries = Tries()
        self.worker: Worker | None = None
        self.bench: Bench | None = None
        self.attempt: Attempt | None = None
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
        self.bench, self.attempt = request.bench, Attempt(worker, request, is_fresh, self.slowness)
        self.attempt.follows_a_hang = self.has_hung
        worker.listener, worker.is_busy = self.attempt.hear, True
        lines = [line_of(record) for record in [request.bench] * is_fresh + [request.task]]
        self.workers.host.send(worker.number, lines, self.is_closely_watched)

    def conclude(self, attempt: Attempt) -> Transcript | None:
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
            self.workers.host.ping(self.attempt.worker.number)

    @property
    def is_busy(self) -> bool:
        return self.worker is not None and self.worker.is_busy

    def release(self) -> None:
        if self.worker:
            self.workers.give_back(self.worker)
        self.worker = self.bench = self.attempt = None
