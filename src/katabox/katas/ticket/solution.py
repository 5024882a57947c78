def ticket(a: int, b: int, c: int) -> int:
    """Return the prize for a lottery ticket with three numbers: 10, 5 or 0.

    >>> ticket(9, 1, 0)
    10
    """
    ab, bc, ac = a + b, b + c, a + c
    if 10 in (ab, bc, ac):
        return 10
    if ab == bc + 10 or ab == ac + 10:
        return 5
    return 0
