BAD, GOOD, GREAT = 0, 1, 2
ENOUGH = 5


def ice_cream_party(ice_cream: int, candy: int) -> int:
    """Rate a party as bad (0), good (1) or great (2).

    >>> ice_cream_party(20, 6)
    2
    """
    if ice_cream < ENOUGH or candy < ENOUGH:
        return BAD
    if ice_cream >= 2 * candy or candy >= 2 * ice_cream:
        return GREAT
    return GOOD
