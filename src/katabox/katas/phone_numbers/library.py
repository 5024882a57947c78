"""Phone lists as people write them: a leading +, more kinds of dash, and bad entries refused."""

import re
from collections.abc import Iterable
from itertools import pairwise

PUNCTUATION = re.compile(r"[\s.()\[\]\-\N{HYPHEN}-\N{EM DASH}]")
DIALLABLE = re.compile(r"\+?[0-9]+")


def is_consistent(numbers: Iterable[str]) -> bool:
    """Return whether no number is a prefix of another."""
    return find_conflict(numbers) is None


def find_conflict(numbers: Iterable[str]) -> tuple[str, str] | None:
    """Return a number and another that starts with it, as they were typed, or None.

    In sorted order a prefix comes just before a number that starts with it, so only neighbours
    need comparing.

    >>> find_conflict(["91 12 54 26", "97 625 992", "911"])
    ('911', '91 12 54 26')
    """
    entries = sorted((dialled(number), number) for number in numbers)
    for (keys, number), (next_keys, next_number) in pairwise(entries):
        if next_keys.startswith(keys):
            return number, next_number
    return None


def dialled(number: str) -> str:
    """Return the keys that a caller presses."""
    keys = PUNCTUATION.sub("", number)
    if not DIALLABLE.fullmatch(keys):
        raise ValueError(
            f"{number!r} is not a phone number: it needs digits, and may also have "
            "spaces, dashes, dots, brackets and a leading +"
        )
    return keys
