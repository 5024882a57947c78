from dataclasses import dataclass


@dataclass
class Stats:
    """A summary of some integers."""

    minimum: int
    maximum: int
    count: int
    total: int
    average: float


def calc_stats(numbers: list[int]) -> Stats:
    """Summarise a list of at least one integer.

    >>> calc_stats([6, -2, 11])
    Stats(minimum=-2, maximum=11, count=3, total=15, average=5.0)
    """
    if not numbers:
        raise ValueError("there are no numbers: statistics need at least one")
    minimum = maximum = numbers[0]
    for number in numbers:
        if number < minimum:
            minimum = number
        if number > maximum:
            maximum = number
    count = len(numbers)
    total = sum(numbers)
    return Stats(minimum, maximum, count, total, average=total / count)
