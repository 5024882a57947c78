"""What a sandbox is doing now, so that a hang or a crash can be put down to it.

Steps are too many to send as events. Each overwrites the last on a small board, which the runner
reads only when something takes long or goes wrong.
"""

from enum import IntEnum
from struct import Struct
from typing import NamedTuple

BOARD_BYTES = 4096
HEADER = Struct("<IBfH")
OWN_TIME = Struct("<d")  # A sandbox may keep its processor time just past the board.
START_SECONDS = 10


class Doing(IntEnum):
    STARTING = 0  # Nothing of the kata's or the learner's runs.
    KATA = 1  # The subject is its id, or one of the teacher's tests.
    IMPORT = 2  # The subject is a file.
    CASE = 3  # The subject is its number within the task.
    TEST = 4


class Step(NamedTuple):
    doing: Doing
    subject: str
    seconds: float
    serial: int


def packed_step(doing: Doing, subject: str, seconds: float, serial: int) -> bytes:
    text = subject.encode(errors="replace")[: BOARD_BYTES - HEADER.size]
    return HEADER.pack(serial, doing, seconds, len(text)) + text


def unpacked_step(board: bytes) -> Step:
    """Read a board. One that is still blank, or is spoilt, shows a sandbox that is starting."""
    serial, doing, seconds, size = HEADER.unpack_from(board.ljust(HEADER.size, b"\0"))
    if not serial or doing > max(Doing):
        return Step(Doing.STARTING, "", START_SECONDS, 0)
    subject = board[HEADER.size : HEADER.size + size].decode(errors="replace")
    return Step(Doing(doing), subject, seconds, serial)
