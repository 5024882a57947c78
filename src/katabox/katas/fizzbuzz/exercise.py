from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

THREE, FIVE, BOTH = "number % 3 == 0", "number % 5 == 0", "fizz + buzz"


def numbers(*values: int) -> list[str]:
    return list(every_call("fizzbuzz", values))


def generate(random: Random) -> Iterator[str]:
    large = [random.randrange(size, 10 * size) for size in (100, 1_000, 10**6, 10**18)]
    yield from numbers(*range(1, 316), *(start + step for start in large for step in range(15)))


exercise = Exercise(
    names=["fizzbuzz"],
    allows={"fizzbuzz": lambda number: integers(number) and number >= 1},
    generate=generate,
    rules=[
        Rule(
            "An ordinary number gives its digits, as a string.",
            "Try a number that is a multiple of neither 3 nor 5, and mind the quotes.",
            numbers(1, 2, 101),
            [Mistake("other numbers come back as an int", {"str(number)": "number"})],
        ),
        Rule(
            "A multiple of 3 gives Fizz.",
            "Try 3, and a larger multiple of 3.",
            numbers(3, 6, 12, 13),
            [
                Mistake(
                    "a plain Fizz is only for 3 itself", {THREE: "number == 3 or number % 15 == 0"}
                ),
            ],
        ),
        Rule(
            "A multiple of 5 gives Buzz.",
            "Try a multiple of 5 that ends in 5, and one that ends in 0.",
            numbers(5, 10, 25, 52),
            [
                Mistake(
                    "a plain Buzz is only for 5 itself", {FIVE: "number == 5 or number % 15 == 0"}
                ),
                Mistake(
                    "only a number that ends in 5 is a multiple of 5", {FIVE: "number % 10 == 5"}
                ),
                Mistake(
                    "only a number that ends in 0 is a multiple of 5", {FIVE: "number % 10 == 0"}
                ),
            ],
        ),
        Rule(
            "A multiple of both 3 and 5 gives FizzBuzz.",
            "Try 15, and a larger multiple of both.",
            numbers(15, 30, 45),
            [
                Mistake("both together give only Fizz", {BOTH: "fizz or buzz"}),
                Mistake("both together give only Buzz", {BOTH: "buzz or fizz"}, needs_test=False),
                Mistake("both together give BuzzFizz", {BOTH: "buzz + fizz"}),
                Mistake(
                    "FizzBuzz is only for 15 itself",
                    {BOTH: f"({BOTH} if number == 15 else fizz or buzz)"},
                ),
            ],
        ),
    ],
)
