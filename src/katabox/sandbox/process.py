"""A sandbox that has a process to itself: its streams, its caps and its loop."""

import faulthandler
import gc
import mmap
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import NoReturn

from katabox.protocol.steps import BOARD_BYTES

from .channel import Channel
from .server import Server

MOST_MEMORY = 256 * 2**20
MOST_ADDRESS_SPACE = 4 * MOST_MEMORY
LARGEST_FILE = 64 * 2**20
DUMP_SECONDS, REARM_SECONDS = 0.9, 0.05
SAY_WHERE = getattr(signal, "SIGUSR1", None)
"""The runner sends this before it ends a hang. It is answered even from a long calculation in C.

SIGURG asks the same and ends nothing. Its answer is written after the board.
"""


def serve(requests: Iterable[bytes], events: int, board: int) -> NoReturn:
    """Take a token, a bench and tasks, until the runner hangs up."""
    exit_at_once = os._exit
    try:
        lines = iter(requests)
        server = Server(channel_to(events, board, token=next(lines).strip()))
        cap_resources()
        gc.freeze()
        gc.set_threshold(20_000)  # At the usual 700, thousands of tests are walked too often.
        gc.enable()
        for line in lines:
            server.take(line)
    finally:
        exit_at_once(0)  # A learner's threads must not keep it alive.


def channel_to(events: int, board: int, token: bytes) -> Channel:
    """Events share one pipe with the standard streams, and the token tells them apart."""
    pipe = os.fdopen(os.dup(events), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(pipe.fileno(), stream)
    faulthandler.enable(pipe)
    if SAY_WHERE:
        faulthandler.register(SAY_WHERE, pipe, chain=True)
        # On the pipe, this answer could land in the middle of an event.
        os.lseek(board, BOARD_BYTES, os.SEEK_SET)
        faulthandler.register(signal.SIGURG, board)
    shown = mmap.mmap(board, BOARD_BYTES)

    def write(line: bytes) -> None:
        pipe.write(token + line)
        pipe.flush()

    def post(step: bytes) -> None:
        shown[: len(step)] = step

    return Channel(write, post if SAY_WHERE else with_dumps(post, pipe.fileno()))


def with_dumps(post: Callable[[bytes], None], pipe: int) -> Callable[[bytes], None]:
    """With no signal to ask by, say where a step is whenever it has taken long."""
    armed = [0.0]

    def posting(step: bytes) -> None:
        post(step)
        if monotonic() - armed[0] > REARM_SECONDS:  # Arming starts a thread, so quick steps share.
            faulthandler.dump_traceback_later(DUMP_SECONDS, repeat=True, file=pipe)
            armed[0] = monotonic()

    return posting


def cap_resources() -> None:
    """Only Linux enforces the caps on memory. Elsewhere the runner watches it."""
    if sys.platform != "win32":
        with suppress(ImportError, ValueError, OSError):
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_ADDRESS_SPACE, MOST_ADDRESS_SPACE))
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
