from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, integers

WIDEST, RULE = "widest_gap = max(a, b, c) - min(a, b, c)", "widest_gap >= 10"
PLACES = {"a": "first", "b": "second", "c": "third"}
PAIRS, ORDERS = list(combinations(PLACES, 2)), list(permutations(PLACES, 2))


def in_any_order(*numbers: int) -> list[str]:
    return [call("less_by_ten", *order) for order in dict.fromkeys(permutations(numbers))]


def comparing(comparisons: Iterable[str]) -> dict[str, str]:
    """Compare the numbers in pairs, as a solution does that has no `max` or `min`."""
    return {f"{WIDEST}\n    return {RULE}": f"return {' or '.join(comparisons)}"}


def generate(random: Random) -> Iterator[str]:
    for gap in range(13):
        for middle in range(gap + 1):
            yield from in_any_order(1, 1 + middle, 1 + gap)
    for low in (0, -5, -25, random.randint(100, 10**6)):
        for gap in (0, 1, 9, 10, 11, 20, random.randint(21, 999)):
            for middle in (0, gap // 2, gap):
                yield from in_any_order(low, low + middle, low + gap)


exercise = Exercise(
    names=["less_by_ten"],
    allows={"less_by_ten": integers},
    generate=generate,
    rules=[
        Rule(
            "At least 10 means 10 or more.",
            "Try a widest gap of exactly 10, and one of much more.",
            ["less_by_ten(1, 1, 11)", "less_by_ten(3, 3, 30)", "less_by_ten(1, 1, 1)"],
            [
                Mistake("a widest gap of exactly 10 is not enough", {RULE: "widest_gap > 10"}),
                Mistake(
                    "only a gap of exactly 10 counts",
                    comparing(f"abs({x} - {y}) == 10" for x, y in PAIRS),
                ),
            ],
        ),
        Rule(
            "A gap of 9 is too small, between any two of the numbers.",
            "Try a widest gap of 9, with the smallest number in each place in turn.",
            in_any_order(1, 10, 10),
            [
                Mistake(
                    f"a gap of 9 between the {PLACES[one]} and {PLACES[other]} numbers is enough",
                    comparing(
                        f"abs({x} - {y}) >= {9 if (x, y) == (one, other) else 10}" for x, y in PAIRS
                    ),
                )
                for one, other in PAIRS
            ],
        ),
        Rule(
            "Any two of the three numbers may make the gap, whichever comes first.",
            "Try two numbers exactly 10 apart, with the third between them, in all six orders.",
            in_any_order(1, 5, 11),
            [
                Mistake(
                    "the number must be 10 below both others",
                    {"max(a, b, c)": "sorted([a, b, c])[1]"},
                ),
                *(
                    Mistake(
                        f"a {PLACES[low]} number exactly 10 below the {PLACES[high]} is missed, "
                        "when the other lies between them",
                        comparing(
                            f"{y} - {x} {'>' if (x, y) == (low, high) else '>='} 10"
                            for x, y in ORDERS
                        ),
                    )
                    for low, high in ORDERS
                ),
                # Tests that catch the narrow mistakes above catch these wide ones too.
                Mistake(
                    "the first and third numbers are never compared",
                    {RULE: "abs(a - b) >= 10 or abs(b - c) >= 10"},
                    needs_test=False,
                ),
                Mistake(
                    "the smaller number has to come first",
                    {RULE: "max(b - a, c - b, c - a) >= 10"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "The rule is the same below zero: -5 is 10 less than 5.",
            "Try numbers on both sides of zero.",
            ["less_by_ten(-5, 0, 5)", "less_by_ten(-10, 2, 2)", "less_by_ten(-4, 0, 5)"],
            [
                Mistake(
                    "a negative number loses its sign, so -5 is not 10 less than 5",
                    {"    widest_gap =": "    a, b, c = abs(a), abs(b), abs(c)\n    widest_gap ="},
                )
            ],
        ),
    ],
)
