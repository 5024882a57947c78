"""A sandbox's way out, whatever its runner has put behind it."""

from collections.abc import Callable
from itertools import count

from katabox.protocol.codec import line_of
from katabox.protocol.events import Ending, Event, SignalledItself
from katabox.protocol.steps import Doing, packed_step

KATA_SECONDS = 6
IMPORT_SECONDS = 4


class Channel:
    def __init__(self, write: Callable[[bytes], object], post: Callable[[bytes], object]) -> None:
        """`write` takes an event's line; `post` takes what the board of steps should now show."""
        self.write, self.post = write, post
        self.serials = count(1)

    def send(self, event: Event | Ending | SignalledItself) -> None:
        self.write(line_of(event))

    def step(self, doing: Doing, subject: str, seconds: float) -> None:
        self.post(packed_step(doing, subject, seconds, next(self.serials)))

    def kata_step(self, subject: str) -> None:
        self.step(Doing.KATA, subject, KATA_SECONDS)

    def import_step(self, file: str) -> None:
        self.step(Doing.IMPORT, file, IMPORT_SECONDS)
