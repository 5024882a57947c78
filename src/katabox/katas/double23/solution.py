from collections.abc import Sequence


def double23(numbers: Sequence[int]) -> bool:
    """Return whether a list of up to two numbers holds 2 twice or 3 twice.

    >>> double23([2, 3])
    False
    """
    if len(numbers) > 2:
        raise ValueError(f"{numbers} is too long: it may hold at most two numbers")
    return numbers.count(2) == 2 or numbers.count(3) == 2
