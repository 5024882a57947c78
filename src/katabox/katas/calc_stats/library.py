"""Statistics of any iterable, in one pass and constant memory."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Stats:
    """A summary of some integers."""

    minimum: int
    maximum: int
    count: int
    total: int

    @property
    def average(self) -> float:
        """The mean. The total is exact, so this division is the only rounding."""
        return self.total / self.count


def calc_stats(numbers: Iterable[int]) -> Stats:
    """Summarise the numbers in one pass, without keeping them.

    >>> calc_stats([6, 9, 15, -2, 92, 11])
    Stats(minimum=-2, maximum=92, count=6, total=131)
    """
    remaining = iter(numbers)
    first = next(remaining, None)
    if first is None:
        raise ValueError("there are no numbers: statistics need at least one")
    minimum = maximum = total = first
    count = 1
    for number in remaining:
        if number < minimum:
            minimum = number
        elif number > maximum:
            maximum = number
        total += number
        count += 1
    return Stats(minimum, maximum, count, total)
