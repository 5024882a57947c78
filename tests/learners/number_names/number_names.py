from words import SCALES, SMALL, TENS


def spell(n):
    if n < 0:
        raise ValueError("no negative numbers")
    if n < 20:
        return SMALL[n]
    if n < 100:
        return TENS[n // 10 - 2] + (" " + spell(n % 10) if n % 10 else "")
    size = max(size for size in SCALES if size <= n)
    count, rest = divmod(n, size)
    name = f"{spell(count)} {SCALES[size]}"
    if rest == 0:
        return name
    return name + (" and " if rest < 100 else ", ") + spell(rest)
