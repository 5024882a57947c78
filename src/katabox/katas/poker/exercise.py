import re
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product
from operator import add, itemgetter, mul
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call

VALUES = "23456789TJQKA"
HAND = re.compile(r"[2-9TJQKA][CDHS]( [2-9TJQKA][CDHS]){4}")
REPEATS = ((1, 1, 1, 1, 1), (2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2), (4, 1))
# Hands are written as their values, equal ones together, and * marks a flush.
# These are the lowest and the highest of each category, and some near misses.
EXTREMES = (
    "23457 AKQJ9 QKA23 KA234 22345 AAKQJ 33224 AAKKQ 22234 AAAKQ 23346 A2345 23456 TJQKA "
    "23457* AKQJ9* JQKA2* 22233 AAAKK 22223 AAAAK A2345* 23456* TJQKA*"
)
MIXED_SUITS = ["".join(suits * 2) for suits in permutations("CDHS")]
ORDERS = [itemgetter(*order) for order in permutations(range(5))]
CATEGORIES = (
    "HIGH_CARD", "PAIR", "TWO_PAIRS", "THREE_OF_A_KIND", "STRAIGHT",
    "FLUSH", "FULL_HOUSE", "FOUR_OF_A_KIND", "STRAIGHT_FLUSH",
)  # fmt: skip
RANK = "return category(values, suits), tie_breakers(values)"


def dealt(values: str, suits: str) -> list[str]:
    return list(map(add, values[:5], suits[0] * 5 if "*" in values else suits))


def contest(one: str, other: str, random: Random) -> str:
    """Compare two hands, as a game where one deck can supply both, and otherwise by rank."""
    luck = random.getrandbits(32)  # One draw settles the sides, the suits and the orders.
    if luck % 2:
        one, other = other, one
    suits = MIXED_SUITS[luck // 2 % 24]
    black = dealt(one, suits)
    for turn in (1, 2, 3):
        white = dealt(other, suits[turn:])
        if is_one_deck := set(black).isdisjoint(white):
            break
    left, right = (
        " ".join(ORDERS[luck // 48 % 120](black)),
        " ".join(ORDERS[luck // 5760 % 120](white)),
    )
    if is_one_deck and luck % 7 > 1:
        return f"winner({left!r}, {right!r})"
    return f"rank({left!r}) {'==' if one == other else '<>'[luck % 11 % 2]} rank({right!r})"


def close_calls(repeats: Sequence[int], place: int) -> Iterator[tuple[str, str]]:
    """Yield hands that first differ at this place, by one step, where the later values mislead."""
    is_sorted_with_next = repeats[place] in repeats[place + 1 :]
    for low, high in pairwise(VALUES):
        others = [value for value in reversed(VALUES) if value not in (low, high)]
        same, rest = others[:place], others[place:]
        lower = [v for v in rest if VALUES.index(v) < VALUES.index(low) or not is_sorted_with_next]
        later = len(repeats) - place - 1
        if len(lower) >= later:
            hands = [*same, high, *lower[len(lower) - later :]], [*same, low, *lower[:later]]
            yield "".join(map(mul, hands[0], repeats)), "".join(map(mul, hands[1], repeats))


def rivals() -> Iterator[tuple[str, str]]:
    yield from combinations_with_replacement(EXTREMES.split(), 2)
    straights = [("A" + VALUES)[start : start + 5] for start in range(10)]
    for flush, weaker in [("", "AAAKQ"), ("*", "AAAAK")]:
        yield from pairwise(straight + flush for straight in straights)
        yield from ((straight + flush, weaker) for straight in straights)
    for repeats, flush in [*((repeats, "") for repeats in REPEATS), (REPEATS[0], "*")]:
        for place in range(len(repeats)):
            yield from ((high + flush, low + flush) for high, low in close_calls(repeats, place))
    for low, high in combinations(VALUES, 2):
        last = next(value for value in "234" if value not in (low, high))
        yield high * 2 + low * 2 + last, low * 2 + high * 2 + "AKQ".strip(low + high)[0]
        yield high * 3 + low * 2, low * 3 + high * 2


def generate(random: Random) -> Iterator[str]:
    yield from (contest(one, other, random) for one, other in rivals())
    for suits, odd_one in product(("CD", "DH", "HS", "SC"), range(6)):
        cards = [value + suits[at == odd_one] for at, value in enumerate("2469K")]
        for order in (cards, random.choice(ORDERS)(cards)):
            yield call("winner", " ".join(order), "AS AC 3S 5C 7S")  # Four of a suit are no flush.
    for one, other in permutations("CDHS", 2):
        for values in ("2469K", "TJQKA"):
            yield call("winner", *(" ".join(dealt(f"{values}*", suit)) for suit in (one, other)))


def well_formed(*hands: str) -> bool:
    return all(map(HAND.fullmatch, hands)) and len(set(" ".join(hands).split())) == 5 * len(hands)


def games(*pairs: str) -> list[str]:
    return [call("winner", *pair.split(" v ")) for pair in pairs]


def mistaking(name: str, category: str) -> Mistake:
    """One category has the number of the one below, so only the values decide between the two."""
    number = CATEGORIES.index(category) + 1
    return Mistake(name, {f" {category} = {number}": f" {category} = {number - 1}"})


def breaking_ties(name: str, category: str, by: str) -> Mistake:
    """In hands of this category, `by` stands in for `order`, the values that should break a tie."""
    edit = (
        "kind, order = category(values, suits), tie_breakers(values)\n"
        f"    if kind == Category.{category}:\n        order = {by}\n    return kind, order"
    )
    return Mistake(name, {RANK: edit})


def by_highest_card(name: str, category: str) -> Mistake:
    return breaking_ties(f"{name} wins if its hand has the highest card", category, "tuple(values)")


def without_the_last(name: str, category: str) -> Mistake:
    return breaking_ties(f"{name} never breaks a tie", category, "order[:-1]")


def swapping(name: str, values: str) -> Mistake:
    return Mistake(name, {VALUES: VALUES.replace(values, values[::-1])})


exercise = Exercise(
    names=["rank", "winner"],
    allows={"rank": well_formed, "winner": well_formed},
    opaque=["rank"],
    generate=generate,
    rules=[
        Rule(
            "With nothing better, the highest card wins, then the next, in the order T, J, Q, "
            "K, A. Suits never break a tie.",
            "Try each picture card against the one below, hands that differ only in their lowest "
            "card, and hands that differ only in suits. Use both functions.",
            [
                *games(
                    "2H 3D 5S 7C 9D v 2C 3H 4S 6C 8H",
                    "2H 3D 5S 9C QD v 2C 3H 4S 8C KH",
                    "2H 3D 5S 9C JD v 2C 3H 4S 8C QH",
                    "2H 3D 5S 9C TD v 2C 3H 4S 8C JH",
                    "3H 4D 5S 9C KD v 2C 4H 5C 9S KH",
                    "2H 3D 5S 9C KD v 2D 3H 5C 9S KH",
                ),
                'rank("2H 3D 5S 9C KD") < rank("2C 3H 4S 8C AH")',
                'rank("2H 3D 5S 9C KD") == rank("KH 9S 5C 3H 2D")',
            ],
            [
                without_the_last("the fifth card of a high-card hand", "HIGH_CARD"),
                swapping("a ten beats a jack", "TJ"),
                swapping("a jack beats a queen", "JQ"),
                swapping("a queen beats a king", "QK"),
                Mistake(
                    "`winner` names the loser",
                    {"rank(black) > rank(white)": "rank(black) < rank(white)"},
                ),
                Mistake(
                    "`rank` is smaller for a better hand",
                    {
                        "rank(black) > rank(white)": "rank(black) < rank(white)",
                        RANK: "return -category(values, suits), "
                        "tuple(-value for value in tie_breakers(values))",
                    },
                ),
                Mistake("Black wins a tie", {'return "Tie"': 'return "Black"'}),
            ],
        ),
        Rule(
            "Repeats rank as a pair, two pairs, three of a kind, a full house, four of a kind.",
            "Try low two pairs against a high pair, and so on up to four of a kind.",
            games(
                "2H 2D 3S 4C 5D v AH KD QS JC 9D",
                "2H 2D 3S 3C 4D v AH AD KS QC JD",
                "AH AD KS KC QD v 2H 2D 2S 3C 4D",
                "AH AD AS KC QD v 2H 2D 2S 3C 3D",
                "2H 2D 2S 2C 3D v AH AD AS KC KD",
            ),
            [
                mistaking("a high-card hand beats a pair of a lower value", "PAIR"),
                mistaking("one pair beats two pairs that are both lower", "TWO_PAIRS"),
                mistaking("two pairs of higher cards beat three of a kind", "THREE_OF_A_KIND"),
                mistaking("a full house of higher cards beats four of a kind", "FOUR_OF_A_KIND"),
            ],
        ),
        Rule(
            "Five different values in a row, then a flush, come just below a full house. A "
            "straight flush beats all.",
            "Try a low straight, flush, full house and straight flush against a high hand of the "
            "kind below. Try a near straight that has a pair.",
            games(
                "2H 3D 4S 5C 6D v AH AD AS KC QD",
                "2H 3H 4H 5H 7H v TD JS QC KD AS",
                "AH KH QH JH 9H v 2H 2D 2S 3C 3D",
                "AH AD AS AC KD v 2H 3H 4H 5H 6H",
                "2H 4H 6H 9H KD v AS AC 3S 5C 7S",
                "2H 3D 3S 4C 6D v AS AC 3H 5C 7S",
            ),
            [
                mistaking("three of a higher value beat a straight", "STRAIGHT"),
                mistaking("a straight of higher cards beats a flush", "FLUSH"),
                mistaking("a flush of higher cards beats a full house", "FULL_HOUSE"),
                mistaking("four of a higher value beat a straight flush", "STRAIGHT_FLUSH"),
                Mistake(
                    "a pair such as 2-3-3-4-6, whose ends are four apart, counts as a straight",
                    {
                        "in CATEGORY_BY_REPEATS:": "in CATEGORY_BY_REPEATS and "
                        "(len(repeats) < 4 or max(values) - min(values) != 4):"
                    },
                ),
            ],
        ),
        Rule(
            "In each category, repeated values decide first, and then every other card in turn.",
            "In each category, try hands where the loser has the highest card, and hands that "
            "differ only in the last card that counts. Equal threes or fours need `rank`.",
            [
                *games(
                    "3H 3D AS KC QD v 4H 4D 5S 6C 7D",
                    "8H 8D 2S 3C KD v 8S 8C 2D 3H AD",
                    "8H 8D 2S 4C KD v 8S 8C 3D 4H KS",
                    "9H 9D 5S 5C 2D v 9S 9C 4D 4H AD",
                    "9H 9D 2S 2C 3D v 8S 8C 7D 7H AD",
                    "9H 9D 5S 5C 2D v 9S 9C 5D 5H 3D",
                    "3H 3D 3S AC KD v 4H 4D 4S 2C 5D",
                    "3H 3D 3S AC AD v 4H 4D 4S 2C 2D",
                    "3H 3D 3S 3C AD v 4H 4D 4S 4C 2D",
                    "3H 4H 5H 9H KH v 2S 4S 5S 9S KS",
                ),
                'rank("8H 8D 8S KC 2D") < rank("8H 8D 8S KC 3D")',
                'rank("8H 8D 8S 2C 2D") < rank("8H 8D 8S 3C 3D")',
                'rank("8H 8D 8S 8C 2D") < rank("8H 8D 8S 8C 3D")',
            ],
            [
                Mistake(
                    "the other cards never break a tie",
                    {RANK: f"{RANK}[: sum(values.count(value) > 1 for value in set(values)) or 1]"},
                    needs_test=False,
                ),
                by_highest_card("the lower of two single pairs", "PAIR"),
                without_the_last("the lowest card beside a pair", "PAIR"),
                breaking_ties(
                    "two pairs are ranked by the lower pair first",
                    "TWO_PAIRS",
                    "(order[1], order[0], order[2])",
                ),
                breaking_ties(
                    "when the higher pairs tie, a card above them beats a better lower pair",
                    "TWO_PAIRS",
                    "(order[0], max(values), order[1], order[2])",
                ),
                without_the_last("the card beside two pairs", "TWO_PAIRS"),
                by_highest_card("the lower three of a kind", "THREE_OF_A_KIND"),
                without_the_last("the lowest card beside three of a kind", "THREE_OF_A_KIND"),
                without_the_last("the fifth card of a flush", "FLUSH"),
                by_highest_card("a full house with a lower three", "FULL_HOUSE"),
                without_the_last("the pair of a full house", "FULL_HOUSE"),
                by_highest_card("the lower four of a kind", "FOUR_OF_A_KIND"),
                without_the_last("the card beside four of a kind", "FOUR_OF_A_KIND"),
            ],
        ),
        Rule(
            "A-2-3-4-5 is the lowest straight, in one suit too. No other runs past the ace.",
            "Try A-2-3-4-5 against three of a kind and against 2-3-4-5-6, and in one suit against "
            "four of a kind. Then try Q-K-A-2-3.",
            games(
                "AH 2D 3S 4C 5D v KH KD KS 7C 8D",
                "AH 2D 3S 4C 5D v 2H 3D 4S 5C 6D",
                "AH 2H 3H 4H 5H v KH KD KS KC 8D",
                "QH KD AS 2C 3D v 4H 4D 6S 7C 9D",
            ),
            [
                Mistake(
                    "A-2-3-4-5 in mixed suits is not seen as a straight",
                    {"== LOWEST_STRAIGHT": "== LOWEST_STRAIGHT and len(set(suits)) == 1"},
                ),
                Mistake(
                    "A-2-3-4-5 in one suit is only a flush",
                    {"== LOWEST_STRAIGHT": "== LOWEST_STRAIGHT and len(set(suits)) > 1"},
                ),
                Mistake(
                    "A-2-3-4-5 is ranked by its ace, and so beats 2-3-4-5-6",
                    {"[5, 4, 3, 2, 1]": "[14, 13, 12, 11, 10]"},
                ),
                Mistake(
                    "a straight may wrap round the ace, as in Q-K-A-2-3",
                    {
                        "min(values) == 4": "min(values) == 4 or "
                        "any({(value + turn) % 13 for value in values} == set(range(5)) "
                        "for turn in range(13))"
                    },
                ),
            ],
        ),
    ],
)
