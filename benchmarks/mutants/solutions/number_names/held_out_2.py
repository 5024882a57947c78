DIGITS = "zero one two three four five six seven eight nine".split()
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()


def three_digits(h, t, u):
    words = []
    if h > 0:
        words += [DIGITS[h], "hundred"]
        if t > 0 or u > 0:
            words.append("and")
    if t == 1:
        words.append(TEENS[u])
    else:
        if t >= 2:
            words.append(TENS[t])
        if u:
            words.append(DIGITS[u])
    return " ".join(words)


def spell(number):
    digits = [int(digit) for digit in str(number).zfill(15)]
    text = ""
    for place, scale in enumerate([" trillion", " billion", " million", " thousand", ""]):
        h, t, u = digits[3 * place : 3 * place + 3]
        if h + t + u == 0:
            continue
        if text != "":
            text += " and " if place == 4 and h == 0 else ", "
        text += three_digits(h, t, u) + scale
    return text or DIGITS[0]
