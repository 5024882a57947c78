"""Where a learner's code prints to."""

import io
import sys
from collections import deque
from typing import Any

from katabox.protocol.facts import Cause, Place

from .errors import Stopped, place_of, stack_lines

# A flood is both large and made of very many pieces, or else enormous. One print in a method that
# is called a thousand times can be large, and is neither.
LARGE, MANY_WRITES, ENORMOUS = 2_000_000, 50_000, 100_000_000
KEPT_WRITES, KEPT_OF_A_WRITE = 200, 1000
MOST_LINES, LONGEST_LINE, MOST_TEXT = 12, 200, 600
GAP = "..."


class CapturedOutput(io.BufferedIOBase):
    """Keeps the start and the end of what is printed, and the first place that printed."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.has_printed = False
        self.first_place: Place | None = None
        self.size = self.writes = 0
        self.first: list[bytes] = []
        self.latest: deque[bytes] = deque(maxlen=KEPT_WRITES)

    def start_afresh(self) -> None:
        if self.writes:
            self.size = self.writes = 0
            self.first.clear()
            self.latest.clear()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        size = len(data)
        if size and not self.has_printed:
            self.has_printed = True
            self.first_place = place_of(stack_lines(sys._getframe()), self.folder)
        kept = bytes(data) if size <= KEPT_OF_A_WRITE else both_ends(data)
        self.latest.append(kept)
        if self.writes < KEPT_WRITES:
            self.first.append(kept)
        self.writes += 1
        self.size += size
        if self.size > LARGE and (self.writes > MANY_WRITES or self.size > ENORMOUS):
            raise Stopped(Cause.FLOOD)
        return size

    def since(self, writes: int = 0) -> str:
        """Return an excerpt of what was printed after so many writes."""
        count = self.writes - writes
        if count <= 0:
            return ""
        pieces = list(self.latest)[-count:]
        if count > KEPT_WRITES:
            pieces = [*self.first[writes : self.writes - KEPT_WRITES], GAP.encode(), *pieces]
        return excerpt(b"".join(pieces).decode(errors="replace").replace("\r\n", "\n"))


def both_ends(data: Any) -> bytes:
    half = KEPT_OF_A_WRITE // 2
    return bytes(data[:half]) + GAP.encode() + bytes(data[-half:])


def excerpt(text: str) -> str:
    """Cut the middle out of long lines, and out of many lines."""
    half = LONGEST_LINE // 2
    lines = [
        line if len(line) <= LONGEST_LINE else f"{line[:half]}{GAP}{line[-half:]}"
        for line in text.removesuffix("\n").split("\n")
    ]
    kept = min(len(lines), MOST_LINES)
    while True:
        start, end = lines[: kept // 2], lines[len(lines) - (kept - kept // 2) :]
        shown = "\n".join([*start, *[GAP] * (kept < len(lines)), *end])
        if len(shown) <= MOST_TEXT:
            return shown or "\n"  # An empty line was still printed.
        kept -= 1
