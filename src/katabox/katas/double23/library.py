from collections.abc import Sequence

from . import solution


def double23(numbers: Sequence[int]) -> bool:
    """Return whether a list of up to two numbers holds 2 twice or 3 twice.

    The kata promises at most two numbers. Here a longer list is refused.
    """
    if len(numbers) > 2:
        raise ValueError(f"{numbers} is too long: it may hold at most two numbers")
    return solution.double23(numbers)
