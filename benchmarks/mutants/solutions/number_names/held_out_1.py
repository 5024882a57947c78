WORDS = {
    0: "zero", 1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven",
    8: "eight", 9: "nine", 10: "ten", 11: "eleven", 12: "twelve", 13: "thirteen", 14: "fourteen",
    15: "fifteen", 16: "sixteen", 17: "seventeen", 18: "eighteen", 19: "nineteen", 20: "twenty",
    30: "thirty", 40: "forty", 50: "fifty", 60: "sixty", 70: "seventy", 80: "eighty", 90: "ninety",
}  # fmt: skip


def group(n):
    if n in WORDS:
        return WORDS[n]
    hundreds, rest = divmod(n, 100)
    if hundreds == 0:
        return f"{WORDS[n // 10 * 10]} {WORDS[n % 10]}"
    if not rest:
        return f"{WORDS[hundreds]} hundred"
    return f"{WORDS[hundreds]} hundred and {group(rest)}"


def spell(number):
    if number <= 999:
        return group(number)
    *high, units = [int(digits) for digits in f"{number:,}".split(",")]
    scales = ["trillion", "billion", "million", "thousand"][-len(high) :]
    text = ", ".join(f"{group(n)} {scale}" for n, scale in zip(high, scales, strict=True) if n)
    if units > 99:
        text += ", " + group(units)
    elif units != 0:
        text += " and " + group(units)
    return text
