"""A number with its noun."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "test"), counted(1200, "test")
    ('1 test', '1,200 tests')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
