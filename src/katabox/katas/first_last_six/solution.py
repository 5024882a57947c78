from collections.abc import Sequence


def first_last_six(numbers: Sequence[int]) -> bool:
    """Return whether the first number or the last is 6.

    >>> first_last_six([1, 2, 6])
    True
    """
    return numbers[0] == 6 or numbers[-1] == 6
