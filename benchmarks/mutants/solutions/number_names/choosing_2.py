SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
BIG = [(10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1000, "thousand")]


def spell(n):
    for size, word in BIG:
        if n >= size:
            head, rest = spell(n // size) + " " + word, n % size
            if rest >= 100:
                return head + ", " + spell(rest)
            if rest > 0:
                return head + " and " + spell(rest)
            return head
    if n >= 100:
        return SMALL[n // 100] + " hundred" + (" and " + spell(n % 100) if n % 100 else "")
    if n >= 20:
        return TENS[n // 10 - 2] + (" " + SMALL[n % 10] if n % 10 else "")
    return SMALL[n]
