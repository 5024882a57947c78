"""Taking the largest sets first is cheapest, with one exception.

Two sets of four (51.20) cost less than a five and a three (51.60), so each such pair is evened out.
"""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

TITLES = (1, 2, 3, 4, 5)
BOOK_CENTS = 800
PERCENT_OFF = {1: 0, 2: 5, 3: 10, 4: 20, 5: 25}

BookSet = frozenset[int]


def price(basket: Iterable[int]) -> Decimal:
    """Return the lowest price of the books, in euros.

    >>> price([1, 1, 2, 2, 3, 3, 4, 5])
    Decimal('51.20')
    """
    sets = cheapest_sets(basket)
    return euros(sum(set_cents(len(titles)) * count for titles, count in sets.items()))


def set_cents(size: int) -> int:
    return size * BOOK_CENTS * (100 - PERCENT_OFF[size]) // 100


def euros(cents: int) -> Decimal:
    return Decimal(f"{cents}e-2")


def cheapest_sets(basket: Iterable[int]) -> Counter[BookSet]:
    """Return how many to buy of each set of titles."""
    sets = largest_sets(basket)
    by_size = {len(titles): titles for titles in sets}
    if 5 in by_size and 3 in by_size:
        five, three = by_size[5], by_size[3]
        moved = {min(five - three)}
        swaps = min(sets[five], sets[three])
        sets -= Counter({five: swaps, three: swaps})
        sets += Counter({five - moved: swaps, three | moved: swaps})
    return sets


def largest_sets(basket: Iterable[int]) -> Counter[BookSet]:
    copies = Counter(basket)
    for title in copies:
        if title not in TITLES:
            raise ValueError(f"there is no book {title!r}: the titles are 1 to 5")
    sets: Counter[BookSet] = Counter()
    while copies:
        count = min(copies.values())
        sets[frozenset(copies)] = count
        copies -= Counter(dict.fromkeys(copies, count))
    return sets
