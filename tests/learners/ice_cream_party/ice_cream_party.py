from enum import IntEnum


class Rating(IntEnum):
    BAD = 0
    GOOD = 1
    GREAT = 2


def ice_cream_party(scoops, sweets):
    less, more = sorted([scoops, sweets])
    if less < 5:
        return Rating.BAD
    return Rating.GREAT if more >= 2 * less else Rating.GOOD
