from collections import Counter
from decimal import Decimal
from functools import cache

CENTS = [0, 800, 1520, 2160, 2560, 3000]


@cache
def best(piles):
    if len(piles) == 0:
        return 0
    options = []
    for size in range(1, len(piles) + 1):
        left = [n - 1 for n in piles[:size]] + list(piles[size:])
        left = sorted((n for n in left if n > 0), reverse=True)
        options.append(CENTS[size] + best(tuple(left)))
    return min(options)


def price(basket):
    piles = sorted(Counter(basket).values(), reverse=True)
    return Decimal(best(tuple(piles))) / 100
