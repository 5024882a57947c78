"""Starting, supervising and ending worker processes, with threads and pipes alone."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, Any

from .worker import FLOOD, OUT_OF_MEMORY, SCRATCH_PREFIX, STRAY_OUTPUT_MARK

Event = dict[str, Any]
Launcher = Callable[[Sequence[str], Path], list[str]]
"""Turns a worker's command and scratch folder into the command that is really run."""

CODE, TESTS = "judge_code", "run_tests"
# Collecting garbage during the imports would only slow the start; the worker turns it on again.
BOOT = (
    "import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    "from {} import main; main()"
)
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
GRACE_SECONDS = 1.0
SLOWEST_START = 10
MOST_STRAY_OUTPUT = 20_000_000
LONGEST_EVENT = 16_000_000
DUMPED_FRAME = re.compile(r'File "[^"]*?katabox-[^"\\/]*[\\/]work[\\/]([^"]+)", line (\d+)')


class WorkerLostError(Exception):
    """The worker hung or died during a step."""

    def __init__(self, step: Event, cause: str, place: str | None, *, is_slow: bool) -> None:
        self.step, self.cause, self.place, self.is_slow = step, cause, place, is_slow


class OutOfTimeError(Exception):
    """The whole check reached its deadline."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def import_paths() -> list[str]:
    """Where a worker finds katabox and pytest. It never searches the current folder."""
    own = str(Path(__file__).parents[2])
    paths = [path for path in sys.path if path and Path(path).resolve() != Path.cwd()]
    return [str(Path(path).absolute()) for path in dict.fromkeys([*paths, own])]


def environment(scratch: Path) -> dict[str, str]:
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    at_home = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(scratch))
    fixed = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return kept | at_home | fixed | {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}


class Worker:
    def __init__(self, role: str, launcher: Launcher | None) -> None:
        # It also removes itself at exit, should Ctrl-C come before there is a worker to end.
        self.folder = tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True)
        self.scratch = Path(self.folder.name).resolve()
        boot = BOOT.format(f"katabox.practice.worker.{role}")
        command = [sys.executable, "-S", "-P", "-c", boot, *import_paths()]
        self.process = subprocess.Popen(
            launcher(command, self.scratch) if launcher else command,
            cwd=self.scratch,
            env=environment(self.scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=hasattr(os, "killpg"),
        )
        self.token = os.urandom(8).hex().encode()
        self.events: SimpleQueue[Event | None] = SimpleQueue()
        self.stray_tail, self.stray_size = b"", 0
        self.last_error = ""  # What the worker said as it gave up.
        self.ending = threading.Lock()
        self.readers = [
            threading.Thread(target=self.read_events, args=[self.process.stdout], daemon=True),
            threading.Thread(target=self.read_stray, args=[self.process.stderr], daemon=True),
        ]
        for reader in self.readers:
            reader.start()
        self.write(self.token)

    def read_events(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(LONGEST_EVENT):
                if line.startswith(self.token):  # Anything else is a learner's imitation.
                    with suppress(ValueError):
                        self.events.put(json.loads(line.removeprefix(self.token)))
        self.events.put(None)

    def read_stray(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self.stray_size <= MOST_STRAY_OUTPUT and (
                data := os.read(pipe.fileno(), 1 << 16)
            ):
                self.stray_tail = (self.stray_tail + data)[-(1 << 16) :]
                self.stray_size += len(data)
            if self.stray_size > MOST_STRAY_OUTPUT:
                self.events.put(None)

    def write(self, line: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # A dead worker is noticed when it does not answer.
            self.process.stdin.write(line + b"\n")
            self.process.stdin.flush()

    def send(self, message: Event) -> None:
        self.write(json.dumps(message).encode())

    def ask(self, request: Event, deadline: float, on_event: Callable[[Event], None]) -> Any:
        """Pass on each event, and return the answer. Raise WorkerLostError if none comes."""
        self.send(request)
        step: Event = {}
        asked, limit = monotonic(), deadline
        while True:
            try:
                event = self.events.get(timeout=max(0, min(limit, deadline) - monotonic()))
            except Empty:
                if not step and monotonic() - asked > SLOWEST_START:
                    raise OSError("the checker did not start in time: try again") from None
                raise self.lost(step, is_silent=True, is_late=limit >= deadline) from None
            if event is None:
                raise self.lost(step)
            if "done" in event:
                return event["done"]
            self.last_error = event.get("error", self.last_error)
            if "step" in event:
                step, limit = event["step"], monotonic() + event["seconds"] + GRACE_SECONDS
            on_event(event)

    def lost(self, step: Event, *, is_silent: bool = False, is_late: bool = False) -> Exception:
        self.end()
        if is_late:
            return OutOfTimeError()
        dump = self.stray_tail.decode(errors="replace")
        if not step:  # No code of the learner's had run, so there is no verdict.
            last_line = dump.strip().rpartition("\n")[2]
            return OSError(f"the checker's worker could not start: {last_line}")
        if "kata" in step:
            fault = self.last_error or "its reference or its cases hang or crash"
            return ValueError(f"the kata itself has a fault: {fault}")
        frame = DUMPED_FRAME.search(dump)
        place = f"{frame[1]}, line {frame[2]}" if frame else None
        if self.stray_size > MOST_STRAY_OUTPUT:
            cause = FLOOD
        elif is_silent or "Timeout (" in dump:
            cause = "did not finish in time: it is very slow, or in an endless loop"
            return WorkerLostError(step, cause, place, is_slow=True)
        elif "MemoryError" in dump + self.last_error:
            cause = OUT_OF_MEMORY
        elif self.process.returncode < 0 or "Fatal Python error" in dump:
            cause = "crashed the Python interpreter"
        else:
            cause = "made Python exit in the middle of the check"
        return WorkerLostError(step, cause, place, is_slow=False)

    def wrote_past_python(self) -> bool:
        """After `end`: whether the kata wrote straight to a standard stream, as os.write does."""
        return not self.stray_tail.endswith(STRAY_OUTPUT_MARK)

    def end(self) -> None:
        with self.ending:
            if self.process.returncode is None:
                with suppress(OSError):
                    if hasattr(os, "killpg"):
                        os.killpg(self.process.pid, 9)
                self.process.kill()
                self.process.wait()
            for reader in self.readers:
                reader.join(GRACE_SECONDS)
            with suppress(OSError):
                assert self.process.stdin
                self.process.stdin.close()
            self.folder.cleanup()


def can_start(launcher: Launcher) -> bool:
    """Return whether a worker launched this way starts, and ends cleanly when hung up on."""
    worker = Worker(TESTS, launcher)
    try:
        assert worker.process.stdin
        worker.process.stdin.close()
        return worker.process.wait(SLOWEST_START) == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
    finally:
        worker.end()


class Workers:
    """The workers of one check. The first two start at once, to be warm when they are needed."""

    def __init__(
        self, launcher: Launcher | None = None, roles: Sequence[str] = (TESTS, CODE)
    ) -> None:
        self.launcher = launcher
        self.lock = threading.Lock()
        self.is_closed = False
        self.spare = {role: Worker(role, launcher) for role in roles}
        self.started = list(self.spare.values())

    def take(self, role: str, job: Event) -> Worker:
        with self.lock:
            if self.is_closed:
                raise InterruptedError("the check was stopped")
            if role not in self.spare:
                self.spare[role] = Worker(role, self.launcher)
                self.started.append(self.spare[role])
            worker = self.spare.pop(role)
        worker.send(job)
        return worker

    def close(self) -> None:
        with self.lock:
            self.is_closed = True
        for worker in self.started:
            worker.end()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
