"""The cheapest sets themselves, for a basket of any size, in linear time."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from .solution import set_cents

TITLES = (1, 2, 3, 4, 5)

BookSet = frozenset[int]


def price(basket: Iterable[int]) -> Decimal:
    """Return the lowest price of the books, in euros.

    >>> price([1, 1, 2, 2, 3, 3, 4, 5])
    Decimal('51.20')
    """
    sets = cheapest_sets(basket)
    return euros(sum(set_cents(len(titles)) * count for titles, count in sets.items()))


def euros(cents: int) -> Decimal:
    return Decimal(f"{cents}e-2")


def cheapest_sets(basket: Iterable[int]) -> Counter[BookSet]:
    """Return how many to buy of each set: the largest, with each five and three evened out."""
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
