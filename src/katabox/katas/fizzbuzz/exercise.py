from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers


def generate(random: Random) -> Iterator[str]:
    large = [random.randrange(size, 10 * size) for size in (100, 1_000, 10**6, 10**18)]
    runs = [start + step for start in large for step in range(15)]
    yield from every_call("fizzbuzz", [*range(1, 136), *runs])


exercise = Exercise(
    names=["fizzbuzz"],
    allows={"fizzbuzz": lambda number: integers(number) and number >= 1},
    generate=generate,
    rules=[
        Rule(
            "A multiple of both 3 and 5 is FizzBuzz; of only one of them, Fizz or Buzz.",
            "Try a multiple of 3, a multiple of 5, and a multiple of both.",
            [*every_call("fizzbuzz", [30, 3, 5, 6, 25, 45])],
            [
                Mistake("both together give BuzzFizz", {"fizz + buzz": "buzz + fizz"}),
                Mistake("both together give only Fizz", {"fizz + buzz": "fizz or buzz"}),
            ],
        ),
        Rule(
            "Any other number gives its digits, as a string.",
            "Try a number that is a multiple of neither, and mind the quotes.",
            [*every_call("fizzbuzz", [1, 13, 52])],
            [Mistake("other numbers come back as an int", {"str(number)": "number"})],
        ),
    ],
)
