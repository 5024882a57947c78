from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, list_of

RULE = "numbers.count(2) == 2 or numbers.count(3) == 2"


def generate(random: Random) -> Iterator[str]:
    values = [*range(7), 9, -2, -3, 22, 23, 33, random.randint(100, 999)]
    for length in (1, 2):
        yield from (call("double23", list(numbers)) for numbers in product(values, repeat=length))


exercise = Exercise(
    names=["double23"],
    allows={"double23": lambda numbers: list_of(int, numbers) and len(numbers) <= 2},
    generate=generate,
    rules=[
        Rule(
            "Only two 2s or two 3s count.",
            "Try other pairs: equal ones, and a 2 with a 3.",
            [*every_call("double23", [[4, 4], [3, 2], [2, 5], [1, 3], [3, 3]])],
            [
                Mistake("any equal pair counts", {RULE: "len(numbers) == 2 > len(set(numbers))"}),
                Mistake("a 2 with a 3 counts", {RULE: "numbers.count(2) + numbers.count(3) == 2"}),
            ],
        ),
        Rule(
            "The list may hold one number, or none. Then nothing is there twice.",
            "Try the short lists.",
            [*every_call("double23", [[2], [3], [], [5]])],
            [
                Mistake("a single number is counted twice", {RULE: "set(numbers) in ({2}, {3})"}),
                Mistake(
                    "the empty list causes a crash", {RULE: f"numbers[0] in (2, 3) and ({RULE})"}
                ),
            ],
        ),
    ],
)
