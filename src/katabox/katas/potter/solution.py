from decimal import Decimal

BOOK_CENTS = 800  # Whole cents keep every sum exact.
PERCENT_OFF = {1: 0, 2: 5, 3: 10, 4: 20, 5: 25}


def price(basket: list[int]) -> Decimal:
    """Return the lowest price of the books, in euros.

    >>> price([1, 1, 2, 2, 3, 3, 4, 5])
    Decimal('51.20')
    """
    total = sum(set_cents(size) for size in cheapest_set_sizes(basket))
    euros, cents = divmod(total, 100)
    return Decimal(f"{euros}.{cents:02}")


def set_cents(size: int) -> int:
    """Return what a set of this many different titles costs."""
    return size * BOOK_CENTS * (100 - PERCENT_OFF[size]) // 100


def cheapest_set_sizes(basket: list[int]) -> list[int]:
    """Return the sizes of the sets in the cheapest split.

    The largest sets are the cheapest, with one exception: two sets of four (51.20) cost less
    than a five and a three (51.60). The five always has a title that the three can take.
    """
    sizes = largest_set_sizes(basket)
    while 5 in sizes and 3 in sizes:
        sizes.remove(5)
        sizes.remove(3)
        sizes += [4, 4]
    return sizes


def largest_set_sizes(basket: list[int]) -> list[int]:
    """Take one copy of every title that is left, again and again, and return how many each time."""
    left = list(basket)  # A copy, because the caller's list must not change.
    sizes = []
    while left:
        titles = set(left)
        sizes.append(len(titles))
        for title in titles:
            left.remove(title)
    return sizes
