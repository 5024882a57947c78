"""What a spawned Python runs."""

import _thread
import os
import time
from collections.abc import Iterator
from queue import SimpleQueue

from katabox.protocol.steps import BOARD_BYTES, OWN_TIME
from katabox.sandbox.process import serve
from katabox.sandbox.testing.warmup import warm_up

from .launcher import is_wine


def main(board: str, with_pytest: str = "") -> None:
    if is_wine():
        _thread.start_new_thread(keep_telling_own_time, (board,))
    if with_pytest:
        warm_up()
    serve(requests_until_hung_up(os.dup(0)), 1, os.open(board, os.O_RDWR))


def keep_telling_own_time(board: str) -> None:
    """Wine cannot tell one process how much time another has used."""
    sleep, process_time = time.sleep, time.process_time
    with open(board, "r+b", buffering=0) as file:
        while True:
            file.seek(BOARD_BYTES)
            file.write(OWN_TIME.pack(process_time()))
            sleep(0.1)


def requests_until_hung_up(pipe: int) -> Iterator[bytes]:
    """Read in a thread, which ends even an endless loop if the runner is killed."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    exit_at_once = os._exit

    def read() -> None:
        for line in os.fdopen(pipe, "rb"):
            lines.put(line)
        exit_at_once(0)

    _thread.start_new_thread(read, ())
    return iter(lines.get, None)
