"""Score-sheet marks: X for a strike, / for a spare, - for a miss."""

import re
from itertools import islice, zip_longest

from katabox.console.arguments import quoted

from .library import FRAMES, PINS, add_roll, running_totals, split_frames, standing

MORE_THAN_A_GAME = 100
PIN_COUNTS = {str(pins): pins for pins in range(PINS + 1)}


def read_rolls(text: str) -> list[int]:
    """Read pin counts when every item is 0 to 10, and marks otherwise."""
    items = [item[0] for item in islice(re.finditer(r"[^\s,;\[\]]+", text), MORE_THAN_A_GAME)]
    first_mark = next((item for item in items if item not in PIN_COUNTS), None)
    if first_mark is None:
        return [PIN_COUNTS[item] for item in items]
    frames: list[list[int]] = [[]]
    try:
        for group in re.findall(r"[^|]+", "|".join(items)):
            add_marks(frames, group)
    except ValueError as error:
        why = f"{quoted(first_mark)} is not 0 to 10, so all was read as marks"
        raise ValueError(f"{error} ({why})") from None
    return [pins for frame in frames for pins in frame]


def add_marks(frames: list[list[int]], group: str) -> None:
    number = len(frames)
    if number < FRAMES and frames[-1]:
        raise ValueError(f"frame {number}: it has only one ball, but a frame has two, as in 5-")
    if "10" in group:
        raise ValueError(f"frame {number}: among marks, write X for a strike or 1- for 1 then 0")
    for mark in group:
        if len(frames) != number:
            raise ValueError(f"frame {number}: {quoted(group)} is more than one frame")
        add_roll(frames, read_mark(mark, frames[-1], number))


def read_mark(mark: str, frame: list[int], number: int) -> int:
    if mark in "Xx/":
        if (mark == "/") == is_first_ball(frame):
            raise ValueError(f"frame {number}: X is only for a first ball, and / for a second")
        return standing(frame)
    if mark != "-" and mark not in PIN_COUNTS:
        raise ValueError(f"frame {number}: {mark!r} is not a mark: use X, /, - or a digit")
    return PIN_COUNTS.get(mark, 0)


def is_first_ball(frame: list[int]) -> bool:
    """Return whether the frame's next ball is the first at a full set of pins."""
    return not frame or (frame[-1] == standing(frame[:-1]))


def frame_marks(frame: list[int]) -> str:
    marks = []
    for ball, pins in enumerate(frame):
        if pins == standing(frame[:ball]):
            marks.append("X" if is_first_ball(frame[:ball]) else "/")
        else:
            marks.append(str(pins or "-"))
    return " ".join(marks)


def score_sheet(rolls: list[int]) -> str:
    widths = [5] * (FRAMES - 1) + [7]
    rule = "+" + "+".join("-" * width for width in widths) + "+"

    def row(cells: list[str] | list[int]) -> str:
        filled = zip_longest(cells, widths, fillvalue="")
        return "|" + "|".join(f"{f'{cell} ':>{width}}" for cell, width in filled) + "|"

    numbers = row(list(range(1, FRAMES + 1))).replace("|", " ").rstrip()
    marks = row([frame_marks(frame) for frame in split_frames(rolls)])
    return "\n".join([numbers, rule, marks, row(running_totals(rolls)), rule])
