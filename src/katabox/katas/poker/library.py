"""Hands as people type them, checked, and ranked by looking up what was worked out before."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from .solution import CATEGORY_BY_REPEATS, VALUES, Category

DECK = frozenset(symbol + suit for symbol in VALUES for suit in "CDHS")
LOW_STRAIGHT = (14, 5, 4, 3, 2)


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
