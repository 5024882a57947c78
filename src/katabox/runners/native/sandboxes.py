"""Starting and ending sandboxes: forked from a fork server on Linux, and spawned elsewhere."""

import os
import select
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import IO

from katabox.errors import MachineError
from katabox.protocol.steps import BOARD_BYTES, OWN_TIME, Step, unpacked_step
from katabox.protocol.work import SCRATCH_PREFIX

from .launcher import KILL, WITH_PYTEST, Launcher, environment, python_command


class Sandbox(ABC):
    requests: IO[bytes]
    events: IO[bytes]
    board: IO[bytes]

    def step(self) -> Step:
        return unpacked_step(self.read_board(0, BOARD_BYTES))

    def own_time(self) -> float:
        written = self.read_board(BOARD_BYTES, OWN_TIME.size)
        return float(OWN_TIME.unpack(written.ljust(OWN_TIME.size, b"\0"))[0])

    def read_board(self, start: int, size: int) -> bytes:
        self.board.seek(start)
        return self.board.read(size)

    def board_size(self) -> int:
        return os.fstat(self.board.fileno()).st_size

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


CREDENTIALS = struct.Struct("3i")
SECONDS_TO_END = 5


def can_fork() -> bool:
    """Elsewhere, forking without starting a new program is not safe."""
    return sys.platform == "linux" and hasattr(os, "fork")


def socket_pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def unnamed_board() -> IO[bytes]:
    """In memory where Python can make it so. No other sandbox can find it by a path."""
    if hasattr(os, "memfd_create"):
        return blanked(FileIO(os.memfd_create("board"), "r+"))
    with needing(f"write in {tempfile.gettempdir()}"):
        return blanked(tempfile.TemporaryFile(buffering=0))


class ForkServer:
    """The process that runs forkserver.py. It starts Python and pytest once for many sandboxes."""

    def __init__(self, is_warm: bool, launcher: Launcher | None) -> None:
        self.folder = scratch_folder()
        scratch = os.path.realpath(self.folder.name)
        self.orders, theirs = socket_pair()
        command = python_command(
            f"{__package__}.forkserver", str(theirs.fileno()), "warm" * is_warm
        )
        with theirs, needing("start the checker"):
            try:
                self.process = subprocess.Popen(
                    launcher(command, scratch) if launcher else command,
                    cwd=scratch,
                    env=environment(scratch),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,  # Ctrl-C is for the runner, which then ends it.
                )
            except BaseException:
                self.orders.close()
                self.folder.cleanup()
                raise
        self.is_launched, self.words = launcher is not None, ""

    def pid(self) -> int:
        """Return the Python that a launcher has started, or the launcher until it has."""
        if not self.is_launched:
            return self.process.pid
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(self.process.pid)
            return [process, *process.children(recursive=True)][-1].pid
        return self.process.pid

    def last_words(self) -> str:
        """Return what a server that has died said."""
        assert self.process.stderr
        with suppress(OSError, ValueError):
            if not self.words and select.select([self.process.stderr], [], [], 0)[0]:
                self.words = os.read(self.process.stderr.fileno(), 1 << 16).decode(errors="replace")
        return self.words

    def kill(self) -> None:
        if self.process.returncode is None:  # Until it is waited for, its group's id is its own.
            with suppress(OSError):
                os.killpg(self.process.pid, KILL)

    def close(self) -> None:
        """Hanging up makes it end its sandboxes. Whatever it has left is ended with its group."""
        assert self.process.stderr
        self.orders.close()
        with suppress(OSError, ValueError), self.process.stderr as words:
            if not self.words:
                select.select([words], [], [], SECONDS_TO_END)
        self.kill()
        self.process.wait()
        self.folder.cleanup()


class ForkedSandbox(Sandbox):
    def __init__(self, server: ForkServer, with_pytest: bool) -> None:
        self.server = server
        self.child: int | None = None
        self.listening = threading.Lock()
        self.board = unnamed_board()
        self.leash, their_leash = socket_pair()
        self.leash.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        (their_requests, requests), (events, their_events) = os.pipe(), os.pipe()
        self.requests, self.events = os.fdopen(requests, "wb"), os.fdopen(events, "rb")
        theirs = [their_requests, their_events, os.dup(self.board.fileno()), their_leash.detach()]
        with suppress(OSError):  # A dead server is noticed when the sandbox does not answer.
            socket.send_fds(server.orders, [WITH_PYTEST if with_pytest else b"-"], theirs)
        for fd in theirs:
            os.close(fd)

    def read_board(self, start: int, size: int) -> bytes:
        """The sandbox shares this file's position, and writes there."""
        return os.pread(self.board.fileno(), size, start)

    def pid(self) -> int:
        return self.greeter() or self.server.pid()

    def greeter(self) -> int | None:
        """The system says who sent the greeting, even from within another namespace."""
        with self.listening, suppress(OSError, IndexError):
            if self.child is None:
                room = socket.CMSG_SPACE(CREDENTIALS.size)
                _, extras, _, _ = self.leash.recvmsg(16, room, socket.MSG_DONTWAIT)
                self.child = CREDENTIALS.unpack(extras[0][2])[0] or None
        return self.child

    def kill(self) -> None:
        with suppress(OSError):
            self.leash.shutdown(socket.SHUT_WR)

    def abandon(self) -> None:
        self.server.kill()

    def status(self) -> int:
        self.greeter()
        with suppress(OSError, ValueError):
            return int(self.leash.recv(16))
        self.server.kill()
        said = self.server.last_words().strip().rpartition("\n")[2]
        raise MachineError(f"the checker's process was lost{said and ': '}{said}")

    def close(self) -> None:
        super().close()
        self.leash.close()


class ForkSource:
    def __init__(self, is_warm: bool, launcher: Launcher | None = None) -> None:
        """A warm server loads pytest itself, which pays from the second tests sandbox on."""
        self.is_warm, self.launcher = is_warm, launcher
        self.lock = threading.Lock()
        self.server: ForkServer | None = None

    def start(self, with_pytest: bool) -> Sandbox:
        with self.lock, needing("start the checker"):
            if self.server and select.select([self.server.orders], [], [], 0)[0]:  # It hung up.
                self.server.last_words()
                self.server.close()
                self.server = None
            self.server = self.server or ForkServer(self.is_warm, self.launcher)
            return ForkedSandbox(self.server, with_pytest)

    def close(self) -> None:
        with self.lock:
            if self.server:
                self.server.close()
            self.server = None


class SpawnedSandbox(Sandbox):
    def __init__(self, with_pytest: bool) -> None:
        self.folder = scratch_folder()
        scratch = os.path.realpath(self.folder.name)
        board = os.path.join(scratch, "board")
        try:
            with needing(f"write in {scratch}"):
                self.board = blanked(FileIO(board, "w+"))
            with needing("start the checker"):
                self.process = subprocess.Popen(
                    python_command(f"{__package__}.child", board, "pytest" * with_pytest),
                    cwd=scratch,
                    env=environment(scratch),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    # Ctrl-C is for the runner, which then ends its sandboxes.
                    start_new_session=hasattr(os, "setsid"),
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
        except BaseException:
            if hasattr(self, "board"):
                self.board.close()
            self.folder.cleanup()
            raise
        assert self.process.stdin and self.process.stdout
        self.requests, self.events = self.process.stdin, self.process.stdout

    def pid(self) -> int:
        return self.process.pid

    def kill(self) -> None:
        self.process.kill()

    def status(self) -> int:
        return self.process.wait()

    def close(self) -> None:
        super().close()
        self.process.wait()
        self.folder.cleanup()


class SpawnSource:
    """A new Python for each sandbox. It needs no fork or signal, so it runs anywhere."""

    def start(self, with_pytest: bool) -> Sandbox:
        return SpawnedSandbox(with_pytest)

    def close(self) -> None:
        return None


started_early: list[tuple[ForkSource, Sandbox]] = []


def start_early() -> None:
    """Start the slowest sandbox while the command loads, on a core that would be idle.

    `local_runner` takes it over. If nothing does, it ends with this process.
    """
    if can_fork():
        source = ForkSource(is_warm=False)
        with suppress(MachineError):  # It is tried again, and reported, when needed.
            started_early.append((source, source.start(with_pytest=True)))
