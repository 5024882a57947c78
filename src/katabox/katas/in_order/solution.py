def in_order(a: int, b: int, c: int, b_ok: bool) -> bool:
    """Return whether the numbers rise; with b_ok, only the step from b to c has to.

    >>> in_order(1, 1, 2, b_ok=True)
    True
    """
    return (b_ok or b > a) and c > b
