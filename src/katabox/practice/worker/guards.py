"""Making a learner's code safe to run and repeatable, and saying what happened to it."""

import io
import os
import random
import site
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from types import FrameType
from typing import Any, NoReturn

from katabox.practice.values import shortened

from . import FLOOD, OUT_OF_MEMORY

MOST_OUTPUT = 2_000_000
MOST_MEMORY = 256 * 2**20
MOST_ADDRESS_SPACE = 4 * MOST_MEMORY
LARGEST_FILE = 64 * 2**20
STARTS_A_PROGRAM = frozenset(
    ["subprocess.Popen", "_winapi.CreateProcess", "os.startfile", "os.system"]
    + [f"os.{name}" for name in ("exec", "fork", "forkpty", "posix_spawn", "spawn")]
)


class Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


class ProgramRefusedError(PermissionError):
    pass


ACCIDENTS = (Stopped, SystemExit, KeyboardInterrupt, RecursionError, MemoryError)


class Output(io.BufferedIOBase):
    """Discards what is printed, but remembers the first place that printed it."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.size = 0
        self.first_place: str | None = None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.first_place is None and len(data):
            self.first_place = place_of(reversed(stack(sys._getframe())), self.folder) or ""
        self.size += len(data)
        if self.size > MOST_OUTPUT:
            raise Stopped(FLOOD)
        return len(data)


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise Stopped("asks for input(), but nobody types during a check")

    readline = read


class Guards:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.output = Output(folder)
        self.seeds = count()
        sink: Any = self.output
        self.printer = io.TextIOWrapper(sink, "utf-8", "replace", write_through=True)
        vars(sys).update(__stdout__=self.printer, __stderr__=self.printer)
        warnings.simplefilter("ignore")
        site.setquit()
        os._exit = refuse_exit
        sys.addaudithook(refuse_programs)
        self.make_random_repeatable()
        cap_resources()

    def reset(self) -> None:
        """Give the next case or test the same start as any other."""
        vars(sys).update(stdin=NoKeyboard(), stdout=self.printer, stderr=self.printer)
        self.output.size = 0
        self.seeds = count(1_000_003)
        random.seed()

    def make_random_repeatable(self) -> None:
        """Unseeded generators differ from each other, but not from one check to the next."""
        seed = random.Random.seed

        def counted_seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, next(self.seeds) if a is None else a, version)

        random.Random.seed = counted_seed  # type: ignore[method-assign,assignment]
        random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]

    def place(self, error: BaseException) -> str | None:
        """Return the innermost line of the learner's that the error passed through."""
        if isinstance(error, SyntaxError) and error.filename:
            return place_of([(error.filename, error.lineno or 1)], self.folder)
        return place_of(traceback_lines(error), self.folder)

    def describe(self, error: BaseException) -> str:
        """Return what the code did, as words that can follow its name."""
        if isinstance(error, Stopped):
            return str(error)
        if isinstance(error, SystemExit):
            return "calls exit(), which ends the whole program"
        if isinstance(error, RecursionError):
            return "calls itself without end, or too deeply (runaway recursion)"
        if isinstance(error, MemoryError):
            return OUT_OF_MEMORY
        return f"raises {self.error_text(error)}"

    def error_text(self, error: BaseException) -> str:
        message = ""
        with suppress(Exception):
            message = error.msg if isinstance(error, SyntaxError) else str(error)
        message = " ".join(message.replace(self.folder + os.sep, "").split())
        return shortened(f"{type(error).__name__}: {message}" if message else type(error).__name__)


def refuse_exit(status: int) -> NoReturn:
    raise Stopped("calls os._exit(), which ends the whole program")


def refuse_programs(event: str, arguments: object) -> None:
    """With no child processes, ending a worker ends everything, on every system."""
    if event in STARTS_A_PROGRAM:
        raise ProgramRefusedError("a check does not let code start other programs")


def cap_resources() -> None:
    """Only Linux enforces the caps on memory. Elsewhere the time limit ends a runaway."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_ADDRESS_SPACE, MOST_ADDRESS_SPACE))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def stack(frame: FrameType | None) -> list[tuple[str, int]]:
    """Return the file and line of each frame, innermost first."""
    lines = []
    while frame:
        lines.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return lines


def traceback_lines(error: BaseException) -> list[tuple[str, int]]:
    """Return the file and line of each frame, innermost last."""
    lines, trace = [], error.__traceback__
    while trace:
        lines.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    return lines


def place_of(lines: Iterable[tuple[str, int]], folder: str) -> str | None:
    """Name the last of these lines that is in the learner's folder."""
    own = [(file, line) for file, line in lines if file.startswith(folder + os.sep)]
    if not own:
        return None
    file, line = own[-1]
    return f"{file.removeprefix(folder + os.sep).replace(os.sep, '/')}, line {line}"
