from collections.abc import Sequence

from . import solution


def rotate_left(trio: Sequence[int]) -> list[int]:
    """Return a new list with the first of three numbers moved to the end.

    The kata promises exactly three numbers. Here any other length is refused.
    """
    if len(trio) != 3:
        raise ValueError(f"{trio} is not a trio: it needs exactly three numbers")
    return solution.rotate_left(trio)
