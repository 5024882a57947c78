"""Names for negative numbers too, up to the vigintillions, put together from remembered groups."""

from decimal import Decimal
from functools import cache

from . import solution

SCALES = (
    "thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion",
    "septillion", "octillion", "nonillion", "decillion", "undecillion", "duodecillion",
    "tredecillion", "quattuordecillion", "quindecillion", "sexdecillion", "septendecillion",
    "octodecillion", "novemdecillion", "vigintillion",
)  # fmt: skip
TOO_LARGE = 1000 ** (len(SCALES) + 1)

spell_group = cache(solution.spell)  # There are only a thousand groups: each is worked out once.


def spell(number: int) -> str:
    """Return the number's name in English.

    >>> spell(1501)
    'one thousand, five hundred and one'
    """
    if isinstance(number, bool) or not isinstance(number, int):
        raise TypeError(f"{number!r} is not an integer")
    if abs(number) >= TOO_LARGE:
        raise ValueError(f"{Decimal(number):.3g} is too large: names stop below 10**66")
    if number < 0:
        return f"minus {spell(-number)}"
    thousands, units = divmod(number, 1000)
    if thousands == 0:
        return spell_group(units)
    if units == 0:
        return spell_thousands(thousands)
    joint = " and " if units < 100 else ", "
    return spell_thousands(thousands) + joint + spell_group(units)


def spell_thousands(thousands: int) -> str:
    """Name everything above the last three digits, leaving out the groups that are zero."""
    names = []
    for scale in SCALES:
        thousands, group = divmod(thousands, 1000)
        if group:
            names.append(f"{spell_group(group)} {scale}")
        if not thousands:
            break
    return ", ".join(reversed(names))
