"""What a runner needs of a sandbox, wherever it runs."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from katabox.errors import MachineError
from katabox.protocol.steps import BOARD_BYTES, OWN_TIME, Step, unpacked_step

from .launcher import SCRATCH_PREFIX


class Sandbox(ABC):
    requests: IO[bytes]
    events: IO[bytes]
    board: IO[bytes]
    handicap = 1.0  # How many times slower its Python is than the runner's own.

    def step(self) -> Step:
        self.board.seek(0)
        return unpacked_step(self.board.read(BOARD_BYTES))

    def own_time(self) -> float:
        self.board.seek(BOARD_BYTES)
        return float(OWN_TIME.unpack(self.board.read(OWN_TIME.size).ljust(OWN_TIME.size, b"\0"))[0])

    @abstractmethod
    def pid(self) -> int:
        """Return its process, or the one that is still starting it."""

    @abstractmethod
    def kill(self) -> None:
        """End it, without waiting. Any thread may call this, at any time."""

    def abandon(self) -> None:
        """End it when it has not started in time, along with whatever should have started it."""
        self.kill()

    @abstractmethod
    def status(self) -> int:
        """After `kill`: wait for its exit status, which is negative for a signal."""

    def retire(self) -> None:
        """End it after work that went well."""
        self.close()

    def close(self) -> None:
        self.kill()
        for file in (self.requests, self.events, self.board):
            with suppress(OSError):
                file.close()


@contextmanager
def needing(what: str) -> Iterator[None]:
    """Report a failure of the machine with its cause and its path."""
    try:
        yield
    except MachineError:
        raise
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise MachineError(f"cannot {what}: {error.strerror or error}{where}") from None


def scratch_folder() -> "tempfile.TemporaryDirectory[str]":
    """It also removes itself at exit, should Ctrl-C come before there is a sandbox to end."""
    with needing("make a temporary folder"):
        return tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True)


def blanked(board: IO[bytes]) -> IO[bytes]:
    """Give a board its room now: on a full disk, writing to it later would be a crash."""
    try:
        board.write(bytes(BOARD_BYTES))
    except OSError:
        board.close()
        raise
    return board
