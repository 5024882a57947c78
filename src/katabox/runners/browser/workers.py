"""The page's sandbox workers, and whose code may run in which."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Literal, NamedTuple, Protocol

from katabox.protocol.steps import unpacked_step

REFERENCE = -1
"""The owner of a worker that runs only katas' own code. Other owners are scopes, one a learner."""
State = Literal["working", "waiting", "done", "flooded", "overflowed", "exited", "crashed"]


class WorkerControl(Protocol):
    """What the page does for the runner: see web/src/worker/judge.ts."""

    def start(self, worker: int) -> None: ...

    def send(self, worker: int, lines: Sequence[bytes], is_closely_watched: bool) -> None: ...

    def wipe(self, worker: int) -> None: ...

    def ping(self, worker: int) -> None: ...

    def end(self, worker: int) -> None: ...


class Pulse(NamedTuple):
    """What a worker sends as it starts a task, every tick while Python runs, and at the end."""

    said: Sequence[tuple[bool, bytes]] = ()  # Since the last one: events (True) and stray output.
    board: bytes = b""
    where: str = ""  # In the form of Python's fault handler, once a step has taken long.
    state: State = "working"
    is_spent: bool = False  # No wipe would mend it. WebAssembly cannot give memory back, for one.


class Worker:
    def __init__(self, number: int) -> None:
        self.number = number
        self.owner: int | None = None
        self.listener: Callable[[Pulse], None] | None = None
        self.step = unpacked_step(b"")
        self.is_taken = self.is_busy = self.is_spent = False
        self.has_answered = False  # Ever.
        self.has_stirred = False  # Since the last tick.

    def receive(self, pulse: Pulse | None) -> None:
        """None is its frame's answer to a ping, which shows that its process is being run."""
        self.has_answered = self.has_stirred = True
        if pulse:
            self.step = unpacked_step(pulse.board)
            self.is_busy = pulse.state in ("working", "waiting")
            self.is_spent |= pulse.is_spent
            if self.listener:
                self.listener(pulse)


class Workers:
    """Code can reach its worker's JavaScript, which no wipe undoes, so a worker has one owner."""

    def __init__(self, page: WorkerControl) -> None:
        self.page = page
        self.numbers = count(1)
        self.living: dict[int, Worker] = {}

    def start(self) -> Worker:
        worker = Worker(next(self.numbers))
        self.living[worker.number] = worker
        self.page.start(worker.number)
        return worker

    def take(self, owner: int) -> Worker:
        """Return a worker whose Python has run nothing."""
        self.end_idle(lambda worker: worker.is_spent)
        idle = [worker for worker in self.living.values() if not worker.is_taken]
        fit = [worker for wanted in (owner, None) for worker in idle if worker.owner == wanted]
        worker = fit[0] if fit else self.start()
        worker.owner, worker.is_taken = owner, True
        return worker

    def give_back(self, worker: Worker) -> None:
        if worker.is_busy or worker.is_spent:
            self.end(worker)
        else:
            self.page.wipe(worker.number)
            worker.listener, worker.is_taken, worker.step = None, False, unpacked_step(b"")

    def end_idle(self, is_unwanted: Callable[[Worker], bool]) -> None:
        for worker in list(self.living.values()):
            if not worker.is_taken and is_unwanted(worker):
                self.end(worker)

    def end(self, worker: Worker) -> None:
        del self.living[worker.number]
        self.page.end(worker.number)
