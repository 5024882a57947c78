"""The runners for this machine: one for a learner, or a pool for a class."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from katabox.protocol.requests import CodeBench, ReferenceBench, TestsBench

from .launcher import Launcher
from .runner import Runner, Source
from .sandboxes import ForkSource, SpawnSource, can_fork, started_early

ALL_BENCHES = (TestsBench, ReferenceBench, CodeBench)  # The slowest to start comes first.


def local_source(*, for_many: bool) -> Source:
    return ForkSource(is_warm=for_many) if can_fork() else SpawnSource()


def local_runner(*, for_many: bool = False) -> Runner:
    """Return a runner whose first sandboxes are already starting. Close it after use."""
    if started_early and not for_many:
        source, sandbox = started_early.pop()
        runner = Runner(source)
        runner.spares[TestsBench] = sandbox
    else:
        runner = Runner(local_source(for_many=for_many))
    runner.prepare(*ALL_BENCHES)
    return runner


class Pool:
    """Each student gets their own fork server. Any thread may use it, and `close` stops all."""

    def __init__(self, launcher: Launcher | None) -> None:
        self.launcher = launcher
        # Answers that serve the whole class are worked out where no student's code runs.
        self.trusted = local_source(for_many=False)
        self.lock = threading.Lock()
        self.busy: set[Runner] = set()
        self.is_closed = False

    @contextmanager
    def runner(self) -> Iterator[Runner]:
        """Yield a runner for one student. It starts nothing until it is first used."""
        own = ForkSource(True, self.launcher) if self.launcher else local_source(for_many=True)
        with Runner(own, self.trusted) as runner:
            with self.lock:
                if self.is_closed:
                    raise InterruptedError("grading was stopped")
                self.busy.add(runner)
            try:
                yield runner
            finally:
                with self.lock:
                    self.busy.discard(runner)

    def close(self) -> None:
        with self.lock:
            self.is_closed, busy = True, list(self.busy)
        for runner in busy:
            runner.close()
        self.trusted.close()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
