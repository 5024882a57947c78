def can_ride(height: int) -> bool:
    """Return whether someone of this height, in centimetres, may ride.

    >>> can_ride(120)
    True
    """
    return height >= 120
