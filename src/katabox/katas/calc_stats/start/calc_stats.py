from dataclasses import dataclass


@dataclass
class Stats:
    """Make one with Stats(minimum, maximum, count, total, average)."""

    minimum: int
    maximum: int
    count: int
    total: int
    average: float


def calc_stats(numbers):
    """Return the Stats of a list of integers."""
    raise NotImplementedError  # Replace this line with your code.
