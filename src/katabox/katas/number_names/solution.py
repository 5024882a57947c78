from decimal import Decimal
from functools import cache

SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    "ten", "eleven", "twelve", "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = (
    "thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion",
    "septillion", "octillion", "nonillion", "decillion", "undecillion", "duodecillion",
    "tredecillion", "quattuordecillion", "quindecillion", "sexdecillion", "septendecillion",
    "octodecillion", "novemdecillion", "vigintillion",
)  # fmt: skip
TOO_LARGE = 1000 ** (len(SCALES) + 1)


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


@cache  # There are only a thousand groups, so each is worked out once.
def spell_group(number: int) -> str:
    """Name a number from 0 to 999."""
    if number < 20:
        return SMALL[number]
    if number < 100:
        tens, ones = divmod(number, 10)
        return f"{TENS[tens]} {SMALL[ones]}" if ones else TENS[tens]
    hundreds, rest = divmod(number, 100)
    name = f"{SMALL[hundreds]} hundred"
    return f"{name} and {spell_group(rest)}" if rest else name
