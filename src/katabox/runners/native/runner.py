"""Driving the judge: giving its requests to sandboxes, and their transcripts back to it.

A `Runner` has a `SandboxQueue` for each kind of bench, which makes an attempt at each request.
"""

import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Protocol, TypeVar

from katabox.errors import MachineError
from katabox.protocol.codec import line_of
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Cause, Place
from katabox.protocol.requests import Bench, ReferenceBench, Request, TestsBench
from katabox.runners.event_reader import KEPT_STRAY_OUTPUT, MOST_STRAY_OUTPUT, EventReader, place_in
from katabox.runners.limits import TICK
from katabox.runners.retries import Tries

from .meter import Meter
from .sandboxes import Sandbox

TICKS_TO_SAY_WHERE = 40


class StoppedError(Exception):
    """The caller no longer wanted the result."""


class SandboxAttempt:
    """One try at one request: sending it, reading its events, and finding out how it ended."""

    def __init__(self, sandbox: Sandbox, token: bytes, request: Request, is_first: bool) -> None:
        self.sandbox, self.token, self.request, self.is_first = sandbox, token, request, is_first
        self.meter = Meter(sandbox, request.budget)
        self.reader = EventReader()
        self.ticks_since = 0
        self.answer_at: int | None = None  # On the board, once it has been asked where it is.
        self.has_told = False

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

    def still_running(self) -> Place | None:
        """Return the learner's line, once, when the task has taken long. Call it at each tick."""
        if self.has_told or not self.meter.limits.is_worth_telling(self.sandbox.step()):
            return None
        place = place_in(self.dump().decode(errors="replace"))
        self.has_told = place is not None
        return place

    def dump(self) -> bytes:
        """Return where it has said it is, or else ask. With no signals, it says so unasked."""
        if not hasattr(signal, "SIGUSR1"):
            return bytes(self.reader.stray)
        if self.answer_at is None:
            self.answer_at = self.sandbox.board_size()
            with suppress(OSError):
                os.kill(self.sandbox.pid(), signal.SIGURG)
            return b""
        if answer := self.sandbox.read_board(self.answer_at, KEPT_STRAY_OUTPUT):
            self.answer_at = None
        return answer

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


class SandboxQueue:
    """Serves one bench's requests in order, with a new sandbox whenever the last is spoilt."""

    def __init__(
        self, start: Callable[[], Sandbox], results: "SimpleQueue[Transcript | BaseException]"
    ) -> None:
        self.start, self.results = start, results
        self.requests: SimpleQueue[Request | None] = SimpleQueue()
        self.token = os.urandom(8).hex().encode()
        self.lock = threading.Lock()
        self.bench: Bench | None = None
        self.sandbox: Sandbox | None = None
        self.attempt: SandboxAttempt | None = None
        self.is_closed = False
        self.thread = threading.Thread(target=self.work, daemon=True)
        self.thread.start()

    def work(self) -> None:
        try:
            for request in iter(self.requests.get, None):
                self.results.put(self.serve(request))
        except BaseException as error:
            self.results.put(error)
        finally:
            self.discard()

    def serve(self, request: Request) -> Transcript:
        if request.bench != self.bench:
            self.discard()
            self.bench = request.bench
        tries, attempt = Tries(), partial(self.try_once, request)
        while True:
            if transcript := tries.believed(attempt, is_fresh=self.sandbox is None):
                return transcript

    def try_once(self, request: Request, is_last_try: bool) -> Transcript:
        with self.lock:
            if self.is_closed:
                raise InterruptedError("the check was stopped")
            is_first = self.sandbox is None
            self.sandbox = self.sandbox or self.start()
            attempt = self.attempt = SandboxAttempt(self.sandbox, self.token, request, is_first)
        try:
            attempt.run()
            with self.lock:
                self.attempt = None
            return attempt.transcript(is_last_try)
        finally:
            if not attempt.reader.leaves_it_fit:
                self.discard()

    def discard(self) -> None:
        with self.lock:
            sandbox, self.sandbox, self.attempt = self.sandbox, None, None
        if sandbox:
            sandbox.close()

    def tick(self) -> None:
        with self.lock:
            if self.attempt:
                self.attempt.tick()

    def still_running(self) -> Place | None:
        with self.lock:
            return self.attempt.still_running() if self.attempt else None

    def stop(self) -> None:
        with self.lock:
            self.is_closed = True
            if self.attempt:
                self.attempt.sandbox.kill()
        self.requests.put(None)


Result = TypeVar("Result")
SECONDS_TO_STOP = 5
TICKS_TO_ASK_THE_CALLER = 5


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
        self.queues: dict[type, SandboxQueue] = {}
        self.is_closed = False

    def prepare(self, *kinds: type) -> None:
        """Start a sandbox for each kind of bench now, to be ready when it is needed."""
        for kind in kinds:
            if kind not in self.spares:
                with suppress(MachineError):  # It is tried again, and reported, when needed.
                    self.spares[kind] = self.start(kind)

    def start(self, kind: type) -> Sandbox:
        source = self.trusted if kind is ReferenceBench else self.source
        return self.spares.pop(kind, None) or source.start(with_pytest=kind is TestsBench)

    def run(
        self,
        asking: Generator[list[Request], list[Transcript], Result],
        on_running: Callable[[Place], object] | None = None,
        should_stop: Callable[[], bool] | None = None,
    ) -> Result:
        """Return the judge's result. MachineError or KataFaultError means that there is none.

        `on_running` is told the learner's line when a request has run for a second.
        `should_stop` is asked a few times a second, and if it says so, StoppedError is raised.
        """
        results: SimpleQueue[Transcript | BaseException] = SimpleQueue()
        ticks = self.ticks(on_running, should_stop)
        try:
            requests = next(asking)
            while True:
                for request in requests:
                    self.queue(type(request.bench), results).requests.put(request)
                requests = asking.send([self.next_transcript(results, ticks)])
        except StopIteration as done:
            result: Result = done.value
            return result
        finally:
            self.stop_queues()
            asking.close()

    def queue(self, kind: type, results: "SimpleQueue[Transcript | BaseException]") -> SandboxQueue:
        with self.lock:
            if self.is_closed:
                raise InterruptedError("the check was stopped")
            if kind not in self.queues:
                self.queues[kind] = SandboxQueue(partial(self.start, kind), results)
            return self.queues[kind]

    def ticks(
        self, on_running: Callable[[Place], object] | None, should_stop: Callable[[], bool] | None
    ) -> Iterator[None]:
        """Each time that it is resumed, look at the sandboxes if a tick has passed."""
        for tick in count(1):
            ticked = monotonic()
            while monotonic() - ticked < TICK:
                yield
            for queue in list(self.queues.values()):
                queue.tick()
                if on_running and (place := queue.still_running()):
                    on_running(place)
            if should_stop and tick % TICKS_TO_ASK_THE_CALLER == 0 and should_stop():
                raise StoppedError

    def next_transcript(
        self, results: "SimpleQueue[Transcript | BaseException]", ticks: Iterator[None]
    ) -> Transcript:
        while True:
            next(ticks)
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
