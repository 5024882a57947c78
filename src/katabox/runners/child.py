"""What a spawned Python runs."""

import _thread
import os
from collections.abc import Iterator
from queue import SimpleQueue

from katabox.sandbox.process import serve


def main(board: str, with_pytest: str = "") -> None:
    if with_pytest:
        from katabox.sandbox.testing.warming import warm_up

        warm_up()
    serve(requests_until_hung_up(os.dup(0)), 1, os.open(board, os.O_RDWR))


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
