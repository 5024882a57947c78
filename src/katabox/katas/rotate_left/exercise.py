from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

ROTATED = "[second, third, first]"


def generate(random: Random) -> Iterator[str]:
    yield from (call("rotate_left", list(trio)) for trio in product((0, 1, 2, -3), repeat=3))
    yield from (call("rotate_left", random.sample(range(-999, 999), 3)) for _ in range(30))


exercise = Exercise(
    names=["rotate_left"],
    allows={"rotate_left": lambda trio: list_of(int, trio) and len(trio) == 3},
    generate=generate,
    rules=[
        Rule(
            "The first number goes to the end, and the other two move up.",
            "Try three different numbers, so that you can tell where each one went.",
            ["rotate_left([4, 5, 6])", "rotate_left([5, 11, 9])"],
            [
                Mistake("the list is rotated to the right", {ROTATED: "[third, first, second]"}),
                Mistake("the list is reversed", {ROTATED: "[third, second, first]"}),
                Mistake("the first two numbers just swap", {ROTATED: "[second, first, third]"}),
                Mistake(
                    "the first number is overwritten before it is moved",
                    {ROTATED: "[second, third, second]"},
                ),
            ],
        ),
        Rule(
            "Numbers move by their place, so equal numbers are all kept.",
            "Try a list whose first number comes up again.",
            ["rotate_left([1, 2, 1])", "rotate_left([7, 7, 0])"],
            [
                Mistake(
                    "a repeat of the first number is lost",
                    {ROTATED: "[number for number in trio if number != first] + [first]"},
                )
            ],
        ),
        Rule(
            "The result is a new list. The list that was passed in stays as it was.",
            "Keep the list in a variable, call the function, then look at the variable.",
            [
                "rotate_left([3, 1, 2])",
                "trio = [7, 7, 7]\nrotate_left(trio) is trio",
                "first = rotate_left([1, 2, 3])\nsecond = rotate_left([4, 5, 6])\nfirst",
            ],
            [
                Mistake(
                    "the caller's own list is rotated",
                    {f"return {ROTATED}": f"trio[:] = {ROTATED}\n    return trio"},
                )
            ],
        ),
    ],
)
