SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    "ten", "eleven", "twelve", "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
TENS = {
    20: "twenty", 30: "thirty", 40: "forty", 50: "fifty",
    60: "sixty", 70: "seventy", 80: "eighty", 90: "ninety",
}  # fmt: skip
SCALES = {100: "hundred", 1000: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"}


def spell(number: int) -> str:
    """Return the number's name in English.

    >>> spell(1501)
    'one thousand, five hundred and one'
    """
    if number < 20:
        return SMALL[number]
    if number < 100:
        return spell_tens(number)
    return spell_large(number)


def spell_tens(number: int) -> str:
    """Name a number from 20 to 99."""
    ones = number % 10
    tens = TENS[number - ones]
    return tens if ones == 0 else f"{tens} {SMALL[ones]}"


def spell_large(number: int) -> str:
    """Say how many of the largest scale there are, and then the rest: both are smaller numbers."""
    scale = max(size for size in SCALES if size <= number)
    count, rest = divmod(number, scale)
    name = f"{spell(count)} {SCALES[scale]}"
    if rest == 0:
        return name
    joint = " and " if rest < 100 else ", "
    return name + joint + spell(rest)
