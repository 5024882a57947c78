"""Driving the judge: giving its requests to sandboxes, and its transcripts back to it."""

import threading
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Protocol, TypeVar

from katabox.errors import MachineError
from katabox.protocol.events import Transcript
from katabox.protocol.requests import ReferenceBench, Request, TestsBench
from katabox.runners.limits import TICK

from .queue import Queue
from .sandboxes import Sandbox

Result = TypeVar("Result")
SECONDS_TO_STOP = 5


class Source(Protocol):
    """Where sandboxes come from."""

    def start(self, with_pytest: bool) -> Sandbox: ...

    def close(self) -> None: ...


class Runner:
    """One thread at a time may `run`; any may `close`."""

    def __init__(self, source: Source, trusted: Source | None = None) -> None:
        """With a `trusted` source, the kata's own solutions run there, away from learners' code."""
        self.source, self.trusted = source, trusted or source
        self.lock = threading.Lock()
        self.spares: dict[type, Sandbox] = {}
        self.queues: dict[type, Queue] = {}
        self.is_closed = False
        self.ticked = 0.0

    def prepare(self, *kinds: type) -> None:
        """Start a sandbox for each kind of bench now, to be ready when it is needed."""
        for kind in kinds:
            if kind not in self.spares:
                with suppress(MachineError):  # It is tried again, and reported, when needed.
                    self.spares[kind] = self.start(kind)

    def start(self, kind: type) -> Sandbox:
        source = self.trusted if kind is ReferenceBench else self.source
        return self.spares.pop(kind, None) or source.start(with_pytest=kind is TestsBench)

    def run(self, asking: Generator[list[Request], list[Transcript], Result]) -> Result:
        """Return the judge's result. MachineError or KataFaultError means that there is none."""
        results: SimpleQueue[Transcript | BaseException] = SimpleQueue()
        try:
            requests = next(asking)
            while True:
                for request in requests:
                    self.queue(type(request.bench), results).requests.put(request)
                requests = asking.send([self.next_transcript(results)])
        except StopIteration as done:
            result: Result = done.value
            return result
        finally:
            self.stop_queues()

    def queue(self, kind: type, results: "SimpleQueue[Transcript | BaseException]") -> Queue:
        with self.lock:
            if self.is_closed:
                raise InterruptedError("the check was stopped")
            if kind not in self.queues:
                self.queues[kind] = Queue(partial(self.start, kind), results)
            return self.queues[kind]

    def next_transcript(self, results: "SimpleQueue[Transcript | BaseException]") -> Transcript:
        while True:
            if monotonic() - self.ticked >= TICK:
                self.ticked = monotonic()
                for queue in list(self.queues.values()):
                    queue.tick()
            try:
                result = results.get(timeout=TICK)
            except Empty:
                if self.is_closed:
                    raise InterruptedError("the check was stopped") from None
                continue
            if isinstance(result, BaseException):
                raise result
            return result

    def stop_queues(self) -> None:
        with self.lock:
            queues, self.queues = list(self.queues.values()), {}
        for queue in queues:
            queue.stop()
        for queue in queues:
            queue.thread.join(SECONDS_TO_STOP)

    def close(self) -> None:
        with self.lock:
            self.is_closed = True
        self.stop_queues()
        while self.spares:
            self.spares.popitem()[1].close()
        self.source.close()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
