from collections.abc import Iterator
from itertools import permutations
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, integers

RULE = "widest_gap >= 10"


def in_any_order(*numbers: int) -> list[str]:
    return [call("less_by_ten", *order) for order in permutations(numbers)]


def generate(random: Random) -> Iterator[str]:
    for low in (0, 3, -5, -25, random.randint(100, 10**6)):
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
            "Try a widest gap of 9, of exactly 10, and of much more.",
            ["less_by_ten(1, 1, 11)", "less_by_ten(1, 1, 10)", "less_by_ten(3, 3, 30)"],
            [
                Mistake("a gap of exactly 10 is not enough", {RULE: "widest_gap > 10"}),
                Mistake(
                    "only a gap of exactly 10 counts",
                    {RULE: "10 in (abs(a - b), abs(b - c), abs(a - c))"},
                ),
            ],
        ),
        Rule(
            "Any two of the three numbers may make the gap, whichever comes first.",
            "Try one wide gap with the third number in between, in different orders.",
            [*in_any_order(2, 8, 14), "less_by_ten(-10, 2, 2)"],
            [
                Mistake(
                    "the number must be 10 below both others",
                    {"max(a, b, c)": "sorted([a, b, c])[1]"},
                )
            ],
        ),
    ],
)
