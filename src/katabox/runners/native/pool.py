"""Runners for a class: each student gets their own fork server, and each kata a fork of it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .launcher import Launcher
from .local import local_source
from .runner import Runner
from .sandboxes import ForkSource


class Pool:
    """Any number of threads may use it, and `close` stops them all."""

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
