def elevenish(n: int) -> bool:
    """Return whether n is a multiple of 11, or one more than a multiple of 11.

    >>> elevenish(23)
    True
    """
    return n % 11 in (0, 1)
