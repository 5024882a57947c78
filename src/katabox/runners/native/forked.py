"""Sandboxes forked from one host, which pays for starting Python and pytest only once."""

import os
import select
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from io import FileIO
from typing import IO

from katabox.errors import MachineError

from .launcher import Launcher, environment, python_command
from .sandboxes import Sandbox, blanked, needing, scratch_folder

CREDENTIALS = struct.Struct("3i")
KILL = 9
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


class Host:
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
        """Return what a host that has died said."""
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
    def __init__(self, host: Host, with_pytest: bool) -> None:
        self.host = host
        self.child: int | None = None
        self.listening = threading.Lock()
        self.board = unnamed_board()
        self.leash, their_leash = socket_pair()
        self.leash.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, True)
        (their_requests, requests), (events, their_events) = os.pipe(), os.pipe()
        self.requests, self.events = os.fdopen(requests, "wb"), os.fdopen(events, "rb")
        theirs = [their_requests, their_events, os.dup(self.board.fileno()), their_leash.detach()]
        with suppress(OSError):  # A dead host is noticed when the sandbox does not answer.
            socket.send_fds(host.orders, [b"p" if with_pytest else b"-"], theirs)
        for fd in theirs:
            os.close(fd)

    def pid(self) -> int:
        return self.greeter() or self.host.pid()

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
        self.host.kill()

    def status(self) -> int:
        self.greeter()
        with suppress(OSError, ValueError):
            return int(self.leash.recv(16))
        self.host.kill()
        said = self.host.last_words().strip().rpartition("\n")[2]
        raise MachineError(f"the checker's process was lost{said and ': '}{said}")

    def close(self) -> None:
        super().close()
        self.leash.close()


class Forking:
    def __init__(self, is_warm: bool, launcher: Launcher | None = None) -> None:
        """A warm host loads pytest itself, which pays from the second tests sandbox on."""
        self.is_warm, self.launcher = is_warm, launcher
        self.lock = threading.Lock()
        self.host: Host | None = None

    def start(self, with_pytest: bool) -> Sandbox:
        with self.lock, needing("start the checker"):
            if self.host and select.select([self.host.orders], [], [], 0)[0]:  # It hung up.
                self.host.last_words()
                self.host.close()
                self.host = None
            self.host = self.host or Host(self.is_warm, self.launcher)
            return ForkedSandbox(self.host, with_pytest)

    def close(self) -> None:
        with self.lock:
            if self.host:
                self.host.close()
            self.host = None
