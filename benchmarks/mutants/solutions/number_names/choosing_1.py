ONES = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"]
TEENS += ["seventeen", "eighteen", "nineteen"]
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
SCALES = ["", " thousand", " million", " billion", " trillion"]


def below_hundred(n):
    if n < 10:
        return ONES[n]
    if n < 20:
        return TEENS[n - 10]
    if n % 10 == 0:
        return TENS[n // 10]
    return TENS[n // 10] + " " + ONES[n % 10]


def below_thousand(n):
    if n < 100:
        return below_hundred(n)
    words = ONES[n // 100] + " hundred"
    if n % 100 != 0:
        words += " and " + below_hundred(n % 100)
    return words


def spell(number):
    if number == 0:
        return "zero"
    last = number % 1000
    parts = []
    scale = 0
    while number > 0:
        if number % 1000 > 0:
            parts.insert(0, below_thousand(number % 1000) + SCALES[scale])
        number //= 1000
        scale += 1
    if len(parts) > 1 and 0 < last < 100:
        return ", ".join(parts[:-1]) + " and " + parts[-1]
    return ", ".join(parts)
