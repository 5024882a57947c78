from collections.abc import Sequence


def double23(numbers: Sequence[int]) -> bool:
    """Return whether a list of up to two numbers holds 2 twice or 3 twice.

    >>> double23([2, 3])
    False
    """
    return numbers.count(2) == 2 or numbers.count(3) == 2
