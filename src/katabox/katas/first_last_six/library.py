from collections.abc import Sequence

from . import solution


def first_last_six(numbers: Sequence[int]) -> bool:
    """Return whether the first number or the last is 6.

    The kata promises a list that is not empty. Here an empty one is refused.
    """
    if not numbers:
        raise ValueError("the list is empty: it needs at least one number")
    return solution.first_last_six(numbers)
