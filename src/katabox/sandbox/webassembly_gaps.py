"""Making Pyodide behave like other Pythons, where code under check could tell them apart."""

import asyncio
import sys
import threading
import time
from typing import Any

FOR_EVER = 1e6  # Seconds.


def close_gaps() -> None:
    leave_javascript()
    wait = threading.Condition.wait

    def timed_wait(condition: threading.Condition, timeout: float | None = None) -> bool:
        """The host knows waiting from working by its looks at the clock."""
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
