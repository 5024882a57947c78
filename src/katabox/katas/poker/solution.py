from enum import IntEnum

VALUES = {symbol: value for value, symbol in enumerate("23456789TJQKA", start=2)}
LOWEST_STRAIGHT = [14, 5, 4, 3, 2]


class Category(IntEnum):
    HIGH_CARD = 1
    PAIR = 2
    TWO_PAIRS = 3
    THREE_OF_A_KIND = 4
    STRAIGHT = 5
    FLUSH = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    STRAIGHT_FLUSH = 9


CATEGORY_BY_REPEATS = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIRS,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def winner(black: str, white: str) -> str:
    """Return "Black", "White" or "Tie".

    >>> winner("2H 3D 5S 9C KD", "2C 3H 4S 8C AH")
    'White'
    """
    if rank(black) == rank(white):
        return "Tie"
    return "Black" if rank(black) > rank(white) else "White"


def rank(hand: str) -> tuple[Category, tuple[int, ...]]:
    """Return a value that is greater for a better hand.

    Tuples compare from the left, so the category decides, and the values only break a tie.
    """
    cards = hand.split()
    values = sorted((VALUES[card[0]] for card in cards), reverse=True)
    suits = [card[1] for card in cards]
    if values == LOWEST_STRAIGHT:
        values = [5, 4, 3, 2, 1]  # Only here does the ace count as 1.
    return category(values, suits), tie_breakers(values)


def category(values: list[int], suits: list[str]) -> Category:
    repeats = tuple(values.count(value) for value in tie_breakers(values))
    if repeats in CATEGORY_BY_REPEATS:
        return CATEGORY_BY_REPEATS[repeats]
    is_straight = max(values) - min(values) == 4  # By now, all five values are different.
    is_flush = len(set(suits)) == 1
    if is_straight and is_flush:
        return Category.STRAIGHT_FLUSH
    if is_flush:
        return Category.FLUSH
    if is_straight:
        return Category.STRAIGHT
    return Category.HIGH_CARD


def tie_breakers(values: list[int]) -> tuple[int, ...]:
    """Return each value once: the most repeated first, and then the highest.

    >>> tie_breakers([13, 9, 9, 4, 4])
    (9, 4, 13)
    """
    return tuple(sorted(set(values), key=lambda value: (values.count(value), value), reverse=True))
