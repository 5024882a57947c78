from dataclasses import dataclass

from cards import is_flush, values

PAIR, TWO_PAIRS, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = range(1, 9)
SHAPES = {"1112": PAIR, "122": TWO_PAIRS, "113": THREE, "23": FULL_HOUSE, "14": FOUR}


@dataclass(order=True)
class Rank:
    category: int
    tiebreak: list


def rank(cards):
    held = values(cards)
    order = sorted(set(held), key=lambda value: (held.count(value), value), reverse=True)
    if len(order) < 5:
        return Rank(SHAPES["".join(str(held.count(value)) for value in reversed(order))], order)
    if order == [14, 5, 4, 3, 2]:
        order = [5, 4, 3, 2, 1]
    if order[0] - order[4] == 4:
        return Rank(STRAIGHT_FLUSH if is_flush(cards) else STRAIGHT, order)
    return Rank(FLUSH if is_flush(cards) else 0, order)


def winner(first, second):
    if rank(first) == rank(second):
        return "Tie"
    return "Black" if rank(first) > rank(second) else "White"
