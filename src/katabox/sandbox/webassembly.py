"""A sandbox in Pyodide. Its host provides devices and a file, and calls `take` for each line.

No JavaScript object or open file is held before the first line, so the host can wipe the sandbox,
or make another, by copying the heap as it is after this import.
"""

import os
import sys
from functools import cache, partial
from importlib import import_module
from types import CodeType
from typing import Any

from katabox.protocol.work import LEARNERS_FOLDER

from .channel import Channel
from .serving import Server
from .testing.warming import warm_up
from .webassembly_gaps import close_gaps

REQUEST, EVENTS, BOARD, WHERE = "/request", "/dev/events", "/dev/board", "/dev/where"
LINES_A_STEP, LINES_A_TASK = 500, 20_000
LOADED_EARLY = (f"{__package__}.code", f"{__package__}.reference", "_pytest.unittest", "decimal")
MONITORING_TOOL = 4  # Python gives no purpose to this number.
LEARNERS_FILES = os.path.join(os.getcwd(), LEARNERS_FOLDER, "")


class LineTeller:
    """Tells the host of a learner's line before it runs, since one line may never end.

    That is slow, so it is done only for the first lines of each step.
    """

    def __init__(self) -> None:
        self.monitoring: Any = vars(sys)["monitoring"]
        self.left_in_step = self.left_in_task = 0

    def begin_task(self) -> None:
        if not self.monitoring.get_tool(MONITORING_TOOL):
            self.tell = device(WHERE)
            self.monitoring.use_tool_id(MONITORING_TOOL, "katabox")
            self.monitoring.register_callback(MONITORING_TOOL, self.monitoring.events.LINE, self.at)
            self.monitoring.set_events(MONITORING_TOOL, self.monitoring.events.LINE)
        self.left_in_task = LINES_A_TASK

    def begin_step(self) -> None:
        if self.left_in_task > 0:
            if self.left_in_step < 0:
                self.monitoring.restart_events()
            self.left_in_step = LINES_A_STEP

    def at(self, running: CodeType, line: int) -> Any:
        if self.left_in_step < 0 or not running.co_filename.startswith(LEARNERS_FILES):
            return self.monitoring.DISABLE
        self.left_in_step -= 1
        self.left_in_task -= 1
        where = f'File "{running.co_filename}", line {line}' if self.left_in_step >= 0 else "?"
        self.tell(where.encode())
        return None


def device(path: str) -> "partial[int]":
    return partial(os.write, os.open(path, os.O_WRONLY))


@cache
def server() -> Server:
    close_gaps()  # Not before the copy is made, as Pyodide needs its own modules to load one.
    board = device(BOARD)

    def post(step: bytes) -> None:
        board(step)
        line_teller.begin_step()

    return Server(Channel(device(EVENTS), post))


def take(is_closely_watched: bool = False) -> None:
    if is_closely_watched:
        line_teller.begin_task()
    with open(REQUEST, "rb") as request:
        line = request.read()
    server().take(line)


line_teller = LineTeller()
warm_up()
for module in LOADED_EARLY:  # A wipe would otherwise make each check load them again.
    import_module(module)
