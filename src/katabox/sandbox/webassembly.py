"""A sandbox in Pyodide. Its host provides two devices and a file, and calls `take` for each line.

No JavaScript object is held here, so the host can wipe the sandbox by copying its heap back.
"""

import os

from . import code, reference  # noqa: F401  Loaded before the host copies the clean heap.
from .channel import Channel
from .serving import Server
from .testing.warming import warm_up

REQUEST, EVENTS, BOARD = "/request", "/dev/events", "/dev/board"

warm_up()
events, board = os.open(EVENTS, os.O_WRONLY), os.open(BOARD, os.O_WRONLY)
server = Server(Channel(lambda line: os.write(events, line), lambda step: os.write(board, step)))


def take() -> None:
    with open(REQUEST, "rb") as request:
        line = request.read()
    server.take(line)
