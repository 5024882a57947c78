"""The worker's end of its pipes."""

import faulthandler
import json
import os
from collections.abc import Iterator
from time import monotonic
from typing import Any

REARM_SECONDS = 0.05  # Setting the watchdog starts a thread, so quick steps share one.


class Channel:
    def __init__(self) -> None:
        # The standard streams move out of the learner's reach: their prints are not events.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.events = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        faulthandler.enable(2)
        self.token = self.requests.readline().strip()
        self.armed = (0.0, 0.0)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(json.loads, self.requests)

    def send(self, **event: object) -> None:
        self.events.write(b"\n" + self.token + json.dumps(event).encode() + b"\n")
        self.events.flush()

    def step(self, seconds: float, **step: object) -> None:
        """Announce a step. If it outlasts its time, print where it is stuck and exit.

        That watchdog needs no signal, and fires even during one long calculation in C.
        """
        self.send(step=step, seconds=seconds)
        when, allowed = self.armed
        if allowed != seconds or monotonic() - when > REARM_SECONDS:
            faulthandler.dump_traceback_later(seconds + REARM_SECONDS, exit=True, file=2)
            self.armed = (monotonic(), seconds)

    def finish(self, result: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.armed = (0.0, 0.0)
        self.send(done=result)
