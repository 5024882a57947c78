import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, pairwise, product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call

VALUES = "23456789TJQKA"
HAND = re.compile(r"[2-9TJQKA][CDHS]( [2-9TJQKA][CDHS]){4}")
REPEATS = ((1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1))
# The lowest and the highest hand of each category, and some near misses. * marks a flush.
EXTREMES = (
    "23457 AKQJ9 QKA23 KA234 22345 AAKQJ 33224 AAKKQ 22234 AAAKQ 23346 A2345 23456 TJQKA "
    "23457* AKQJ9* JQKA2* 22233 AAAKK 22223 AAAAK A2345* 23456* TJQKA*"
)


def dealt(values: str, taken: Sequence[str], random: Random) -> list[str]:
    """Give the values suits, avoiding the taken cards where that is possible."""
    for _ in range(30):
        suits = random.choice("CDHS") * 5 if "*" in values else random.sample("CDHS" * 2, 5)
        if values.count(max(values, key=values.count)) > 2:
            suits = random.sample("CDHS", 4) * 2
        cards = [
            value + suit for value, suit in zip(sorted(values.strip("*")), suits, strict=False)
        ]
        if len(set(cards)) == 5 and not set(cards) & set(taken):
            return random.sample(cards, 5)
    return dealt(values, (), random)


def contest(one: str, other: str, random: Random) -> str:
    one, other = random.sample([one, other], 2)
    black = dealt(one, (), random)
    white = dealt(other, black, random)
    hands = " ".join(black), " ".join(white)
    if set(black) & set(white) or random.random() < 0.4:
        relation = random.choice("<>") if one != other else "=="
        return f"rank({hands[0]!r}) {relation} rank({hands[1]!r})"
    return call("winner", *hands)


def close_call(repeats: tuple[int, ...], place: int, random: Random) -> list[str]:
    """Return two hands that first differ at this place, where the later values mislead."""
    while True:
        high, low = (
            by_importance(random.sample(range(13), len(repeats)), repeats) for _ in range(2)
        )
        low[:place] = high[:place]
        low = by_importance(low, repeats)
        is_decided_there = high[:place] == low[:place] and high[place] > low[place]
        misleads = place == len(repeats) - 1 or (sum(high) < sum(low) and high[-1] < low[-1])
        if len(set(low)) == len(low) and is_decided_there and misleads:
            return [spelt([VALUES[value] for value in hand], repeats) for hand in (high, low)]


def by_importance(values: list[int], repeats: tuple[int, ...]) -> list[int]:
    return [value for _, value in sorted(zip(repeats, values, strict=True), reverse=True)]


def spelt(values: Sequence[str], repeats: tuple[int, ...]) -> str:
    return "".join(map(str.__mul__, values, repeats))


def generate(random: Random) -> Iterator[str]:
    for one, other in combinations_with_replacement(EXTREMES.split(), 2):
        yield contest(one, other, random)
    for odd_one, _ in product(range(5), range(4)):
        cards = [value + ("D" if at == odd_one else "H") for at, value in enumerate("2469K")]
        for order in (cards, random.sample(cards, 5)):
            yield call("winner", " ".join(order), "AS AC 3S 5C 7S")  # Four of a suit are no flush.
    straights = [("A" + VALUES)[start : start + 5] for start in range(10)]
    yield from (contest(low, high, random) for low, high in pairwise(straights))
    for repeats, flush in [*((r, "") for r in REPEATS), (REPEATS[0], "*")] * 4:
        for place in range(len(repeats)):
            high, low = close_call(repeats, place, random)
            yield from (contest(high + flush, rival + flush, random) for rival in (low, high))


def well_formed(*hands: str) -> bool:
    return all(map(HAND.fullmatch, hands)) and len(set(" ".join(hands).split())) == 5 * len(hands)


exercise = Exercise(
    names=["rank", "winner"],
    allows={"rank": well_formed, "winner": well_formed},
    opaque=["rank"],
    generate=generate,
    rules=[
        Rule(
            "A hand of a higher category always wins.",
            "Try the lowest hand of one category against the highest of the one below.",
            [
                'winner("2H 2D 3S 3C 4D", "AH AD KS QC JD")',
                'winner("AH AD KS KC QD", "2H 2D 2S 3C 4D")',
                'winner("2H 3H 4H 5H 7H", "TD JS QC KD AS")',
                'winner("2H 2D 2S 3C 3D", "AH KH QH JH 9H")',
                'winner("AH AD AS AC KD", "2H 3H 4H 5H 6H")',
            ],
        ),
        Rule(
            "Within a category, repeated values decide first, and then the other cards.",
            "Try equal pairs, and full houses where the loser has the higher pair.",
            [
                'winner("8H 8D 2S 3C KD", "8S 8C 2D 3H AD")',
                'winner("3H 3D 3S AC AD", "4H 4D 4S 2C 2D")',
                'winner("3H 3D AS KC QD", "4H 4D 5S 6C 7D")',
                'winner("9H 9D 5S 5C 2D", "9S 9C 4D 4H AD")',
                'rank("2H 3D 5S 9C KD") == rank("KH 9S 5C 3H 2D")',
            ],
            [
                Mistake(
                    "the other cards never break a tie",
                    append="""
                        def rank_values(symbols, is_flush, full=rank_values):
                            category, ordered = full(symbols, is_flush)
                            values = [VALUES[symbol] for symbol in symbols]
                            repeated = tuple(value for value in ordered if values.count(value) > 1)
                            return Rank(category, repeated or ordered[:1])
                    """,
                ),
                Mistake(
                    "a full house is ranked by its pair",
                    {"], by_importance)": "], by_importance[:: -1 if repeats == (3, 2) else 1])"},
                ),
            ],
        ),
        Rule(
            "A-2-3-4-5 is the lowest straight. No other straight runs past the ace.",
            "Try A-2-3-4-5 against three of a kind and against 2-3-4-5-6. Then try Q-K-A-2-3.",
            [
                'winner("AH 2D 3S 4C 5D", "KH KD KS 7C 8D")',
                'winner("AH 2D 3S 4C 5D", "2H 3D 4S 5C 6D")',
                'winner("QH KD AS 2C 3D", "4H 4D 6S 7C 9D")',
            ],
            [
                Mistake("A-2-3-4-5 is not seen as a straight", {"values == LOW_STRAIGHT": "False"}),
                Mistake(
                    "A-2-3-4-5 is ranked by its ace",
                    {"= (5, 4, 3, 2, 1)": "= (14, 13, 12, 11, 10)"},
                ),
                Mistake(
                    "a straight may wrap round the ace",
                    {"values[-1] == 4": "values[-1] == 4 or values in WRAPPED"},
                    append="WRAPPED = [(14, 13, 12, 11, 2), (14, 13, 12, 3, 2), (14, 13, 4, 3, 2)]",
                ),
            ],
        ),
    ],
)
