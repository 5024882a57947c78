from itertools import pairwise


def is_consistent(numbers: list[str]) -> bool:
    """Return whether no number is a prefix of another."""
    return find_conflict(numbers) is None


def find_conflict(numbers: list[str]) -> tuple[str, str] | None:
    """Return a number and another that starts with it, as they were typed, or None.

    In dictionary order a prefix comes just before a number that starts with it, so only
    neighbours need comparing.

    >>> find_conflict(["91 12 54 26", "97 625 992", "911"])
    ('911', '91 12 54 26')
    """
    for number, following in pairwise(sorted(numbers, key=digits)):
        if digits(following).startswith(digits(number)):
            return number, following
    return None


def digits(number: str) -> str:
    """Return the number without its spaces, dashes, dots and brackets."""
    return "".join(character for character in number if character.isdigit())
