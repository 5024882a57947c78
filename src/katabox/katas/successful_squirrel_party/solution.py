FEWEST_NUTS = 40
MOST_WEEKDAY_NUTS = 60


def successful_squirrel_party(nuts: int, is_weekend: bool) -> bool:
    """Return whether there are enough nuts, and on a weekday not too many.

    >>> successful_squirrel_party(70, is_weekend=True)
    True
    """
    if is_weekend:
        return nuts >= FEWEST_NUTS
    return FEWEST_NUTS <= nuts <= MOST_WEEKDAY_NUTS
