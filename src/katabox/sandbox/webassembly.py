"""A sandbox in Pyodide. Its worker provides devices and a file, and calls `take` for each line.

No JavaScript object or open file is held before the first line, so the worker can wipe the
sandbox, or make another, by copying the heap as it is after this import.
"""

import asyncio
import os
import sys
import threading
import time
from functools import cache, partial
from types import CodeType
from typing import Any

from katabox.protocol.work import LEARNERS_FOLDER

from .channel import Channel
from .server import Server
from .testing.warmup import warm_up_for_many

FOR_EVER = 1e6  # Seconds.


def close_gaps() -> None:
    """Make Pyodide behave like other Pythons, where code under check could tell them apart."""
    leave_javascript()
    wait = threading.Condition.wait

    def timed_wait(condition: threading.Condition, timeout: float | None = None) -> bool:
        """The worker knows waiting from working by its looks at the clock."""
        return wait(condition, FOR_EVER if timeout is None else timeout)

    threading.Condition.wait = timed_wait  # type: ignore[method-assign,assignment]


def leave_javascript() -> None:
    """A callback left with JavaScript would run after the wipe, on a heap that is not its own."""
    events: Any = asyncio.events

    class Policy(events._BaseDefaultEventLoopPolicy):  # type: ignore[misc]
        _loop_factory = PlainLoop

    events._event_loop_policy = Policy()
    events._set_running_loop(None)
    asyncio.run = asyncio.runners.run
    time.sleep = sys.modules["pyodide.webloop"]._orig_sleep
    sys.meta_path[:] = [it for it in sys.meta_path if type(it).__name__ != "JsFinder"]
    for name in list(sys.modules):
        if name.partition(".")[0] in ("js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core"):
            sys.modules[name] = None  # type: ignore[assignment]


class PlainLoop(asyncio.BaseEventLoop):
    """asyncio's own needs sockets, and Pyodide's needs JavaScript."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> None:
        time.sleep(FOR_EVER if timeout is None else timeout)

    def _process_events(self, _: None) -> None:
        return None

    def _write_to_self(self) -> None:
        return None


REQUEST, EVENTS, BOARD, WHERE = "/request", "/dev/events", "/dev/board", "/dev/where"
LINES_A_STEP, LINES_A_TASK = 500, 20_000
MONITORING_TOOL = 4  # Python gives no purpose to this number.
LEARNERS_FILES = os.path.join(os.getcwd(), LEARNERS_FOLDER, "")


class LineTeller:
    """Tells the worker of a learner's line before it runs, since one line may never end.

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
warm_up_for_many()  # A wipe would otherwise make each check load it all again.
