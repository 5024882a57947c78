from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers


def generate(random: Random) -> Iterator[str]:
    multiples = [
        11 * random.randint(-size, size) for size in (100, 2_000, 50_000) for _ in range(6)
    ]
    beside = [multiple + step for multiple in multiples for step in (-1, 0, 1, 2)]
    repeated_digits = [*range(111, 1000, 111), 1111, 11111, 1221]
    yield from every_call(
        "elevenish", [*range(135), *range(-1, -36, -1), *beside, *repeated_digits]
    )


exercise = Exercise(
    names=["elevenish"],
    allows={"elevenish": integers},
    generate=generate,
    rules=[
        Rule(
            "One more than a multiple of 11 is elevenish too, but one less is not.",
            "Try the numbers on both sides of a multiple of 11.",
            ["elevenish(12)", "elevenish(10)", "elevenish(11)", "elevenish(13)", "elevenish(122)"],
            [
                Mistake("only multiples of 11 count", {"(0, 1)": "(0,)"}),
                Mistake("one below a multiple counts, instead of one above", {"(0, 1)": "(0, 10)"}),
            ],
        ),
        Rule(
            "Zero is a multiple of 11.",
            "Try the smallest numbers that are not negative.",
            ["elevenish(0)", "elevenish(1)", "elevenish(2)"],
            [Mistake("zero is left out", {"return n": "return n not in (0, 1) and n"})],
        ),
        Rule(
            "The rule is the same below zero: one more than -11 is -10.",
            "Try negative numbers on both sides of -11.",
            ["elevenish(-10)", "elevenish(-11)", "elevenish(-12)", "elevenish(-1)"],
            [Mistake("the sign of a negative number is dropped", {"n % 11": "abs(n) % 11"})],
        ),
    ],
)
