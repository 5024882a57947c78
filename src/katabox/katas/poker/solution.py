from collections import Counter
from enum import IntEnum
from functools import cache
from typing import NamedTuple

VALUES = {symbol: value for value, symbol in enumerate("23456789TJQKA", start=2)}
DECK = frozenset(symbol + suit for symbol in VALUES for suit in "CDHS")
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
    cards = "".join(read_cards(hand))
    symbols, suits = cards[0::2], cards[1::2]
    return rank_values("".join(sorted(symbols)), suits == 5 * suits[0])


@cache  # Millions of hands, but only 7,462 ranks.
def rank_values(symbols: str, is_flush: bool) -> Rank:
    values = tuple(sorted((VALUES[symbol] for symbol in symbols), reverse=True))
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
    if len(cards) != 5 or len(DECK.intersection(cards)) != 5:
        raise ValueError(fault_in(hand, cards))
    return cards


def fault_in(hand: str, cards: list[str]) -> str:
    if len(cards) != 5:
        return f"{hand!r} is not a hand: it needs five cards, not {len(cards)}"
    for typed, card in zip(hand.split(), cards, strict=True):
        if card not in DECK:
            return f"{typed!r} is not a card: write 2-9, T, J, Q, K or A, then C, D, H or S"
    return f"{hand!r} holds {max(cards, key=cards.count)} twice"
