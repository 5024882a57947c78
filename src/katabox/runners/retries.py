"""When a request is tried again. Every runner follows this."""

from collections.abc import Callable

from katabox.errors import KataFaultError, MachineError
from katabox.protocol.events import Transcript
from katabox.protocol.facts import Cause

TRIES = 2


class Tries:
    """Only a fresh sandbox is believed about memory, the kata, or a process that died."""

    def __init__(self) -> None:
        self.in_fresh_sandboxes = 0

    def believed(self, attempt: Callable[[bool], Transcript], is_fresh: bool) -> Transcript | None:
        """Return None if the request must be tried again. `attempt` is told if it is the last."""
        self.in_fresh_sandboxes += is_fresh
        is_last = self.in_fresh_sandboxes == TRIES
        try:
            transcript = attempt(is_last)
        except MachineError as error:
            if is_last:
                raise MachineError(f"there is no verdict, because {error}") from None
            return None
        except KataFaultError:
            if is_fresh:
                raise
            return None
        cause = transcript.accident and transcript.accident.error_info.cause
        return transcript if is_fresh or cause is not Cause.MEMORY else None
