from decimal import Decimal
from functools import cache
from itertools import combinations

PERCENT_OFF = {1: 0, 2: 5, 3: 10, 4: 20, 5: 25}


def set_cents(size):
    return 8 * size * (100 - PERCENT_OFF[size])


@cache
def cheapest(books):
    costs = []
    for size in PERCENT_OFF:
        for chosen in combinations(set(books), size):
            rest = list(books)
            for title in chosen:
                rest.remove(title)
            costs.append(set_cents(size) + cheapest(tuple(rest)))
    return min(costs, default=0)


def price(books):
    return Decimal(cheapest(tuple(sorted(books)))) / 100
