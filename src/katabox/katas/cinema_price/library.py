PRICES = ((65, 7), (18, 10), (5, 6), (0, 0))  # From each age upward.


def cinema_price(age: int) -> int:
    """Return the price of a seat at this age.

    >>> [cinema_price(age) for age in (4, 5, 18, 65)]
    [0, 6, 10, 7]
    """
    if age < 0:
        raise ValueError(f"an age cannot be {age}: it must be at least 0")
    return next(price for youngest, price in PRICES if age >= youngest)
