from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, list_of

TWOS, THREES = "numbers.count(2) == 2", "numbers.count(3) == 2"
RULE = f"{TWOS} or {THREES}"
EQUAL_PAIR = "len(numbers) == 2 and numbers[0] == numbers[1]"


def lists(*numbers: list[int]) -> list[str]:
    return list(every_call("double23", numbers))


def also(name: str, condition: str) -> Mistake:
    return Mistake(name, {RULE: f"{RULE} or {condition}"})


def generate(random: Random) -> Iterator[str]:
    values = [*range(10), -1, -2, -3, 22, 23, 33, random.randint(100, 999)]
    for length in (1, 2):
        yield from lists(*map(list, product(values, repeat=length)))


exercise = Exercise(
    names=["double23"],
    allows={"double23": lambda numbers: list_of(int, numbers) and len(numbers) <= 2},
    generate=generate,
    rules=[
        Rule(
            "Two 2s count, and so do two 3s.",
            "Try a pair of 2s, and a pair of 3s.",
            lists([2, 2], [3, 3]),
            [
                Mistake("only two 3s count", {RULE: THREES}),
                Mistake("only two 2s count", {RULE: TWOS}),
            ],
        ),
        Rule(
            "No other equal pair counts, whether it is smaller or larger.",
            "Try the equal pairs just above 3 and just below 2.",
            lists([4, 4], [1, 1], [0, 0]),
            [
                also("any equal pair counts", EQUAL_PAIR),
                also("two 4s count too", "numbers == [4, 4]"),
                also("two 1s count too", "numbers == [1, 1]"),
            ],
        ),
        Rule(
            "Two different numbers never count, not even a 2 with a 3.",
            "Try a 2 with a 3, both ways round.",
            lists([2, 3], [3, 2], [2, 5], [1, 3]),
            [
                also("a 2 with a 3 counts", "sorted(numbers) == [2, 3]"),
                also("any pair that starts with 2 counts", "len(numbers) == 2 and numbers[0] == 2"),
                also("any pair that starts with 3 counts", "len(numbers) == 2 and numbers[0] == 3"),
                also("any pair that ends with 2 counts", "numbers[1:] == [2]"),
                also("any pair that ends with 3 counts", "numbers[1:] == [3]"),
            ],
        ),
        Rule(
            "The list may hold one number, or none. Then nothing is there twice.",
            "Try the short lists.",
            lists([2], [3], [5], []),
            [
                also("a 2 or a 3 on its own is counted twice", "numbers in ([2], [3])"),
                Mistake(
                    "the empty list causes a crash", {RULE: f"numbers[0] in (2, 3) and ({RULE})"}
                ),
            ],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep the list in a variable, call the function, then look at the variable.",
            lists([5, 2]),
            [
                Mistake(
                    "the numbers are taken out of the caller's list",
                    {RULE: "[numbers.pop() for _ in range(len(numbers))] in ([2, 2], [3, 3])"},
                )
            ],
        ),
    ],
)
