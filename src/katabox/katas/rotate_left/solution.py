from collections.abc import Sequence


def rotate_left(trio: Sequence[int]) -> list[int]:
    """Return a new list with the first of three numbers moved to the end.

    >>> rotate_left([1, 2, 3])
    [2, 3, 1]
    """
    first, second, third = trio
    return [second, third, first]
