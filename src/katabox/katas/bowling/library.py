"""Scoring for the command and for scripts: games in progress, and errors that name the frame."""

from collections.abc import Iterable
from itertools import accumulate

PINS = 10
FRAMES = 10


def score(rolls: Iterable[int]) -> int:
    """Return the score of a complete game.

    >>> score([10] * 12)
    300
    """
    frames = split_frames(rolls)
    if not is_over(frames):
        raise ValueError(f"frame {len(frames)}: the game is unfinished, so it has no score yet")
    return sum(settled_scores(frames))


def running_totals(rolls: Iterable[int]) -> list[int]:
    """Return the total after each frame whose score is settled.

    >>> running_totals([10, 3, 4, 5, 5])
    [17, 24]
    """
    return list(accumulate(settled_scores(split_frames(rolls))))


def settled_scores(frames: list[list[int]]) -> list[int]:
    """Score the frames in order, until one is waiting for a ball."""
    rolls = [pins for frame in frames for pins in frame]
    scores = []
    start = 0
    for frame in frames:
        balls = balls_that_count(frame)
        counted = rolls[start : start + balls]
        if len(counted) < balls:
            break
        scores.append(sum(counted))
        start += len(frame)
    return scores


def balls_that_count(frame: list[int]) -> int:
    """A strike with its two bonus balls makes three, and so does a spare with its one."""
    return 3 if sum(frame[:2]) >= PINS else 2


def split_frames(rolls: Iterable[int]) -> list[list[int]]:
    """Deal the rolls into frames. Until the game is over, the last is the frame in play."""
    frames: list[list[int]] = [[]]
    for pins in rolls:
        add_roll(frames, pins)
    return frames


def add_roll(frames: list[list[int]], pins: int) -> None:
    frame, number = frames[-1], len(frames)
    if is_over(frames):
        raise ValueError(f"frame {number}: a ball of {pins!r} comes after the end of the game")
    if not isinstance(pins, int) or not 0 <= pins <= PINS:
        raise ValueError(f"frame {number}: a ball takes 0 to {PINS} pins, not {pins!r}")
    if pins > standing(frame):
        raise ValueError(f"frame {number}: {pins} pins cannot fall with {standing(frame)} standing")
    frame.append(pins)
    if number < FRAMES and (frame == [PINS] or len(frame) == 2):
        frames.append([])


def standing(frame: list[int]) -> int:
    """Count the pins that are up. In the tenth frame, they go back up once all are down."""
    return PINS - sum(frame) % PINS


def is_over(frames: list[list[int]]) -> bool:
    return len(frames) == FRAMES and len(frames[-1]) == balls_that_count(frames[-1])
