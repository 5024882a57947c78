from collections import Counter
from enum import IntEnum
from functools import cache
from typing import NamedTuple

VALUES = {symbol: value for value, symbol in enumerate("23456789TJQKA", start=2)}
DECK = {symbol + suit: value for symbol, value in VALUES.items() for suit in "CDHS"}
LOW_STRAIGHT = (14, 5, 4, 3, 2)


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


class Rank(NamedTuple):
    """Tuples compare from the left: by category, then by the values that break a tie."""

    category: Category
    values: tuple[int, ...]


def winner(black: str, white: str) -> str:
    """Return "Black", "White" or "Tie".

    >>> winner("2H 3D 5S 9C KD", "2C 3H 4S 8C AH")
    'White'
    """
    if shared := set(read_cards(black)) & set(read_cards(white)):
        raise ValueError(f"{min(shared)} is in both hands, but a deck has one of each card")
    if rank(black) == rank(white):
        return "Tie"
    return "Black" if rank(black) > rank(white) else "White"


def rank(hand: str) -> Rank:
    """Return a value that is greater for a better hand.

    >>> rank("2H 2D 5S 9C KD") > rank("2C 3H 4S 8C AH")
    True
    """
    cards = read_cards(hand)
    values = sorted([DECK[card] for card in cards], reverse=True)
    is_flush = len({card[1] for card in cards}) == 1
    return rank_values(tuple(values), is_flush)


@cache  # Millions of hands, but only 7,462 ranks.
def rank_values(values: tuple[int, ...], is_flush: bool) -> Rank:
    """Rank five values, given highest first."""
    if len(set(values)) < 5:
        by_importance, repeats = zip(*Counter(values).most_common(), strict=True)
        return Rank(CATEGORY_BY_REPEATS[repeats], by_importance)
    if values == LOW_STRAIGHT:
        values = (5, 4, 3, 2, 1)
    if values[0] - values[-1] == 4:
        return Rank(Category.STRAIGHT_FLUSH if is_flush else Category.STRAIGHT, values)
    return Rank(Category.FLUSH if is_flush else Category.HIGH_CARD, values)


def read_cards(hand: str) -> list[str]:
    """Return five different cards, each a value and a suit in capitals."""
    cards = hand.upper().replace("10", "T").split()
    if len(cards) != 5:
        raise ValueError(f"{hand!r} is not a hand: it needs five cards, not {len(cards)}")
    for card in cards:
        if card not in DECK:
            typed = hand.split()[cards.index(card)]
            raise ValueError(f"{typed!r} is not a card: write one of 23456789TJQKA, then of CDHS")
    if len(set(cards)) != 5:
        raise ValueError(f"{hand!r} holds {max(cards, key=cards.count)} twice")
    return cards
