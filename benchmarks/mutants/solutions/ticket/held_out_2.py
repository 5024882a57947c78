from itertools import combinations


def ticket(x, y, z):
    if any(left + right == 10 for left, right in combinations([x, y, z], 2)):
        return 10
    return 5 if z + 10 in (x, y) else 0
