from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

RULE = "n % 11 in (0, 1)"


def numbers(*values: int) -> list[str]:
    return list(every_call("elevenish", values))


def generate(random: Random) -> Iterator[str]:
    multiples = [
        11 * random.randint(-size, size) for size in (100, 2_000, 50_000) for _ in range(6)
    ]
    beside = [multiple + step for multiple in multiples for step in (-1, 0, 1, 2)]
    repeated_digits = [*range(111, 1000, 111), 1111, 11111, 1221]
    yield from numbers(*range(135), *range(-1, -135, -1), *beside, *repeated_digits)


exercise = Exercise(
    names=["elevenish"],
    allows={"elevenish": integers},
    generate=generate,
    rules=[
        Rule(
            "Every multiple of 11 is elevenish, but a number like 5 is not.",
            "Try 11, and a multiple with three digits.",
            numbers(11, 5, 33, 121),
            [
                Mistake("the multiples themselves do not count", {RULE: "n % 11 == 1"}),
                Mistake("the multiples of 11 stop at 99", {RULE: f"n <= 100 and {RULE}"}),
            ],
        ),
        Rule(
            "One more than a multiple of 11 is elevenish too, but two more or one less is not.",
            "Try the numbers on both sides of a multiple of 11.",
            numbers(12, 13, 10, 122),
            [
                Mistake("only multiples of 11 count", {RULE: "n % 11 == 0"}),
                Mistake("two above a multiple counts too", {"(0, 1)": "(0, 1, 2)"}),
                Mistake("one below a multiple counts, instead of one above", {"(0, 1)": "(0, 10)"}),
                Mistake("one below a multiple counts too", {"(0, 1)": "(0, 1, 10)"}),
            ],
        ),
        Rule(
            "Zero is a multiple of 11.",
            "Try the smallest numbers that are not negative.",
            numbers(0, 1, 2),
            [Mistake("zero is left out", {RULE: f"n != 0 and {RULE}"})],
        ),
        Rule(
            "The rule is the same below zero: one more than -11 is -10.",
            "Try negative numbers on both sides of -11.",
            numbers(-11, -10, -12, -1),
            [
                Mistake("no negative number counts", {RULE: f"n >= 0 and {RULE}"}),
                Mistake(
                    "a negative number loses its sign, so -10 does not count and -12 does",
                    {"n % 11": "abs(n) % 11"},
                ),
            ],
        ),
    ],
)
