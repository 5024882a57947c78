def less_by_ten(a: int, b: int, c: int) -> bool:
    """Return whether one of the numbers is at least 10 less than another.

    >>> less_by_ten(1, 7, 11)
    True
    """
    widest_gap = max(a, b, c) - min(a, b, c)
    return widest_gap >= 10
