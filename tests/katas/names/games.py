"""The katas that score or price something."""

from itertools import combinations_with_replacement, product
from random import Random

from katabox.katas.poker.solution import Category, rank
from katabox.katas.potter.solution import cheapest_set_sizes, largest_set_sizes
from tests.katas.names import among, unchanged

FRAMES = ([10], [0, 10], [4, 6], [4, 5], [3, 0], [0, 0])
TENTHS = (
    [4, 5], [0, 0], [4, 6, 0], [4, 6, 3], [4, 6, 10], [0, 10, 5], [0, 10, 10],
    [10, 3, 4], [10, 3, 7], [10, 0, 10], [10, 10, 0], [10, 10, 3], [10, 10, 10],
)  # fmt: skip
VALUES = "23456789TJQKA"


def bowling():
    def game(*frames, before=0):
        return f"score({[1, 2] * before + [pins for frame in frames for pins in frame]})"

    def early(condition):
        """Games in which one frame and the two after it fit, at the start or in the eighth."""
        return [
            game(*frames, *[[1, 2]] * (7 - before), before=before)
            for frames, before in product(product(FRAMES, repeat=3), (0, 6))
            if condition(*frames)
        ]

    def ending(*tenths, ninths=FRAMES):
        return [game(ninth, tenth, before=8) for ninth, tenth in product(ninths, tenths)]

    def tenths(condition):
        return ending(*(tenth for tenth in TENTHS if condition(*tenth)))

    def is_spare(frame):
        return len(frame) == 2 and sum(frame) == 10

    return {
        "a game is refused when its tenth frame has only two balls": tenths(lambda *t: len(t) == 2),
        "a frame of nine pins earns the next ball, as a spare does": early(
            lambda a, b, c: sum(a) == 9 and b[0]
        )
        + ending(*TENTHS[2:5], ninths=[[4, 5]]),
        "a spare earns both balls of the next frame": early(
            lambda a, b, c: is_spare(a) and any(b[1:])
        )
        + ending([4, 5], [4, 6, 3], ninths=[[4, 6]]),
        "before the tenth frame, 0 then 10 earns two balls, as a strike does": early(
            lambda a, b, c: a == [0, 10] and (b + c)[1]
        )
        + ending([4, 5], ninths=[[0, 10]]),
        "a strike earns all four balls of the next two frames, if neither is a strike": early(
            lambda a, b, c: a == [10] not in (b, c) and any(c)
        ),
        "before the tenth frame, the first of two strikes earns only the second": early(
            lambda a, b, c: a == b == [10] and c[0]
        )
        + ending([10, 3, 4], ninths=[[10]]),
        "a spare loses its bonus when the next frame is a strike": early(
            lambda a, b, c: is_spare(a) and b == [10]
        )
        + ending([10, 3, 4], ninths=[[4, 6]]),
        "a spare in the tenth frame is refused when its bonus ball is a strike": tenths(
            lambda *t: t[0] < 10 and t[2:] == (10,)
        ),
        "0 then 10 in the tenth frame is refused, for lack of a second bonus ball": tenths(
            lambda *t: t[:2] == (0, 10)
        ),
        "a strike in the tenth frame is refused when its bonus balls are 0 then 10": ending(
            [10, 0, 10]
        ),
        "after two strikes in the tenth frame, a last ball of 1 to 9 counts twice": ending(
            [10, 10, 1], [10, 10, 9]
        ),
        "a strike in the ninth frame earns only one ball": ending(
            *(tenth for tenth in TENTHS if tenth[1]), ninths=[[10]]
        ),
        "the balls are taken out of the caller's list": tenths(lambda *_: True),
        "a ball may take -1 pins": ending([-1, 3], [3, -1], [4, 6, -1], [10, -1, 3])
        + ending([4, 5], ninths=[[-1, 3], [3, -1]]),
        "the two balls of an early frame may take 11 pins between them": ending(
            *TENTHS, ninths=[[5, 6], [1, 10], [0, 11]]
        ),
        "the first two balls of the tenth frame may take 11 pins between them": ending(
            [5, 6], [1, 10], [0, 11]
        ),
        "a strike's two bonus balls may take 11 of the same ten pins": ending(
            [10, 5, 6], [10, 1, 10], [10, 0, 11]
        ),
        "the second of a strike's bonus balls may take 10 when fewer are standing": ending(
            [10, 1, 10], [10, 6, 10]
        ),
        "a last bonus ball may take 11 pins when all ten are standing": ending(
            [4, 6, 11], [10, 10, 11]
        ),
        "a game may stop before the tenth frame, if no bonus is owed": [
            game(*frames, [3, 4], before=before)
            for frames in product(FRAMES, repeat=2)
            for before in (0, 6)
        ],
        "a game may stop after one ball of the tenth frame, if no bonus is owed": ending(
            [0], [9], ninths=FRAMES[1:]
        ),
        "a game with no balls at all scores 0": ["score([])"],
        "a game may stop before its bonus balls": ending([4, 6], [10], [10, 3], [10, 10]),
        "any tenth frame may have a third ball": ending([0, 0, 0], [4, 5, 1], [4, 5, 10]),
        "balls after the bonus balls are ignored": ending(
            [4, 6, 7, 7], [10, 3, 4, 0], [10, 10, 10, 10, 10]
        ),
    }


def potter():
    baskets = [list(b) for n in range(14) for b in combinations_with_replacement(range(1, 6), n)]
    baskets += [[1, 1, 2, 2, 3, 3, 4, 5] * 2, [1, 2, 3] * 4 + [4, 5] * 2]
    where = among("price({})", [(b, largest_set_sizes(b), cheapest_set_sizes(b)) for b in baskets])

    def largest(condition):
        return where(lambda basket, sizes, _: condition(sizes))

    def cheapest(condition):
        return where(lambda basket, _, sizes: condition(sizes))

    return {
        "an empty basket cannot be priced": ["price([])"],
        "copies of one title make a set": where(
            lambda basket, *_: len(basket) > 1 == len(set(basket))
        ),
        "a price with cents is a float, and so is not exact": cheapest(
            lambda sizes: sizes in ([2], [3], [4], [2, 1], [4, 4], [5, 2])
        ),
        "a set of two gets no discount": cheapest(lambda sizes: 2 in sizes),
        "a set of three is 15% off": cheapest(lambda sizes: 3 in sizes),
        "a set of four is 15% off": cheapest(lambda sizes: 4 in sizes),
        "a set of five is 20% off, like a set of four": cheapest(lambda sizes: 5 in sizes),
        "the discount applies to the whole basket, spare copies too": cheapest(
            lambda sizes: 1 in sizes and max(sizes) > 1
        ),
        "only books that lie side by side make a set, so 1, 1, 2, 2 has just one": cheapest(
            lambda sizes: sizes in ([2, 2], [3, 3], [5, 5])
        ),
        "only one set in a basket gets a discount": cheapest(
            lambda sizes: sum(size > 1 for size in sizes) > 1
        ),
        "sets of five and three stay as they are when there are more fives than threes": largest(
            lambda sizes: sizes.count(5) > sizes.count(3) > 0
        ),
        "sets of five and three stay as they are when there is a set of four too": largest(
            lambda sizes: {3, 4, 5} <= set(sizes)
        ),
        "with more sets of three than of five, every three becomes a four": largest(
            lambda sizes: sizes.count(3) > sizes.count(5) > 0
        ),
        "a set of five is never made": cheapest(lambda sizes: 5 in sizes),
        "only one five and three are turned into two fours": largest(
            lambda sizes: sizes.count(5) > 1 < sizes.count(3)
        ),
        "the books are taken out of the caller's list": where(
            lambda basket, *_: basket, unchanged("price")
        ),
    }


def hands():
    """Return some hands of each category, each with its category and the values that break ties."""
    random, found = Random(1), {}
    values = ["".join(each) for each in combinations_with_replacement("2349TJQKA", 5)]
    values += [("A" + VALUES)[start : start + 5] for start in range(10)]
    for each, suits in product(values, ("CDHSC", "HHHHH")):
        if len(set(cards := list(map(str.__add__, each, suits)))) == 5:
            kind, order = rank(hand := " ".join(random.sample(cards, 5)))
            found.setdefault(kind, []).append((hand, order))
    return found


def poker():
    of_kind = hands()

    def where(worse, condition, better=None):
        """Compare hands of these categories, whose tie-breaking values meet the condition."""
        pairs = product(of_kind[Category[worse]], of_kind[Category[better or worse]])
        return [f"rank({a!r}) < rank({b!r})" for (a, x), (b, y) in pairs if condition(x, y)]

    def by_highest_card(kind):
        return where(kind, lambda x, y: x[0] < y[0] and max(x) > max(y))

    def by_the_last(kind):
        return where(kind, lambda x, y: x[:-1] == y[:-1] and x < y)

    def over(worse, better):
        return where(worse, lambda x, y: x[0] > y[0], better)

    def decided_by(low):
        return [
            case
            for kind in ("HIGH_CARD", "PAIR", "TWO_PAIRS", "FLUSH", "FULL_HOUSE", "FOUR_OF_A_KIND")
            for case in where(kind, lambda x, y: (x[0], y[0]) == (low, low + 1) and low not in y)
        ]

    def against(hands, *others):
        return [f"rank({a!r}) < rank({b!r})" for a, b in product(hands, others)]

    wheel, low_pair, trips = "AH 2D 3S 4C 5D", "2H 2D 7S 8C 9D", "KH KD KS 7C 8D"
    return {
        "the fifth card of a high-card hand never breaks a tie": by_the_last("HIGH_CARD"),
        "a ten beats a jack": decided_by(10),
        "a jack beats a queen": decided_by(11),
        "a queen beats a king": decided_by(12),
        "`winner` names the loser": [
            f"winner({wheel!r}, {trips!r})",
            f"winner({trips!r}, {wheel!r})",
        ],
        "`rank` is smaller for a better hand": against([low_pair, trips], wheel),
        "Black wins a tie": [f"winner({wheel!r}, 'AC 2C 3C 4D 5H')"],
        "a high-card hand beats a pair of a lower value": over("HIGH_CARD", "PAIR"),
        "one pair beats two pairs that are both lower": over("PAIR", "TWO_PAIRS"),
        "two pairs of higher cards beat three of a kind": over("TWO_PAIRS", "THREE_OF_A_KIND"),
        "three of a higher value beat a straight": over("THREE_OF_A_KIND", "STRAIGHT"),
        "a straight of higher cards beats a flush": over("STRAIGHT", "FLUSH"),
        "a flush of higher cards beats a full house": over("FLUSH", "FULL_HOUSE"),
        "a full house of higher cards beats four of a kind": over("FULL_HOUSE", "FOUR_OF_A_KIND"),
        "four of a higher value beat a straight flush": over("FOUR_OF_A_KIND", "STRAIGHT_FLUSH"),
        "a pair such as 2-3-3-4-6, whose ends are four apart, counts as a straight": against(
            ["2H 3D 3S 4C 6D", "9H 9D TS JC KD"], trips, "AH AD 2S 3C 7D"
        ),
        "the lower of two single pairs wins if its hand has the highest card": by_highest_card(
            "PAIR"
        ),
        "the lower three of a kind wins if its hand has the highest card": by_highest_card(
            "THREE_OF_A_KIND"
        ),
        "a full house with a lower three wins if its hand has the highest card": by_highest_card(
            "FULL_HOUSE"
        ),
        "the lower four of a kind wins if its hand has the highest card": by_highest_card(
            "FOUR_OF_A_KIND"
        ),
        "two pairs are ranked by the lower pair first": where(
            "TWO_PAIRS", lambda x, y: x[0] < y[0] and x[1] > y[1]
        ),
        "when the higher pairs tie, a card above them beats a better lower pair": where(
            "TWO_PAIRS", lambda x, y: x[0] == y[0] and x[1] < y[1] and x[2] > max(y)
        ),
        "the lowest card beside a pair never breaks a tie": by_the_last("PAIR"),
        "the card beside two pairs never breaks a tie": by_the_last("TWO_PAIRS"),
        "the lowest card beside three of a kind never breaks a tie": by_the_last("THREE_OF_A_KIND"),
        "the fifth card of a flush never breaks a tie": by_the_last("FLUSH"),
        "the pair of a full house never breaks a tie": by_the_last("FULL_HOUSE"),
        "the card beside four of a kind never breaks a tie": by_the_last("FOUR_OF_A_KIND"),
        "A-2-3-4-5 in mixed suits is not seen as a straight": against([low_pair, trips], wheel),
        "A-2-3-4-5 in one suit is only a flush": where(
            "FULL_HOUSE", lambda x, y: y[0] == 5, "STRAIGHT_FLUSH"
        ),
        "A-2-3-4-5 is ranked by its ace, and so beats 2-3-4-5-6": where(
            "STRAIGHT", lambda x, y: x[0] == 5 < y[0]
        ),
        "a straight may wrap round the ace, as in Q-K-A-2-3": against(
            ["JH QD KS AC 2D", "QH KD AS 2C 3D", "KH AD 2S 3C 4D"], low_pair, trips
        ),
    }
