from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, list_of

FIRST, LAST = "numbers[0] == 6", "numbers[-1] == 6"
RULE = f"{FIRST} or {LAST}"
ENDS = (*range(10), -1, -6, 16, 61, 66)


def lists(*numbers: list[int]) -> list[str]:
    return list(every_call("first_last_six", numbers))


def generate(random: Random) -> Iterator[str]:
    yield from lists(*([only] for only in ENDS))
    for first, last in product(ENDS, ENDS):
        middle = random.choices((6, 1), k=random.randint(1, 3))
        yield from lists([first, last], [first, *middle, last])
    for length in range(3, 7):
        yield from lists(*map(list, product((6, 1), repeat=length)))
    for first, last, length, filler in product((6, 1), (6, 2), (5, 8, 12, 40), (6, 3)):
        yield from lists([first, *[filler] * length, last])


exercise = Exercise(
    names=["first_last_six"],
    allows={"first_last_six": lambda numbers: list_of(int, numbers) and numbers},
    generate=generate,
    rules=[
        Rule(
            "A 6 at either end is enough, however long the list is.",
            "Try a 6 only at the front, only at the back of a long list, and at both ends.",
            lists([6, 1], [1, 6], [6, 1, 6], [1, 2, 3, 6]),
            [
                Mistake("only the last number is looked at", {RULE: LAST}),
                Mistake("only the first number is looked at", {RULE: FIRST}),
                Mistake("both ends must be 6", {RULE: f"{FIRST} and {LAST}"}),
                Mistake(
                    "the third number is taken for the last, in a list of four or more",
                    {LAST: "numbers[:3][-1] == 6"},
                ),
            ],
        ),
        Rule(
            "No other number counts at either end, whether it is smaller or larger.",
            "Try a smaller number at both ends, and then a larger one.",
            lists([5, 5], [7, 7], [16, 61]),
            [
                Mistake("a first number under 6 counts too", {FIRST: "numbers[0] <= 6"}),
                Mistake("a last number under 6 counts too", {LAST: "numbers[-1] <= 6"}),
                Mistake("a first number over 6 counts too", {FIRST: "numbers[0] >= 6"}),
                Mistake("a last number over 6 counts too", {LAST: "numbers[-1] >= 6"}),
            ],
        ),
        Rule(
            "A 6 anywhere else does not count.",
            "Try a 6 in the middle.",
            lists([1, 6, 1], [1, 6, 6, 1]),
            [Mistake("a 6 in the middle counts too", {RULE: "6 in numbers"})],
        ),
        Rule(
            "The list may hold just one number, which is then both first and last.",
            "Try a list of just a 6, and a list of one other number.",
            lists([6], [1]),
            [
                Mistake(
                    "a list of one number fails",
                    {f"return {RULE}": "first, *_, last = numbers\n    return 6 in (first, last)"},
                ),
                Mistake("a 6 on its own does not count", {RULE: f"len(numbers) > 1 and ({RULE})"}),
                Mistake("any list of one number counts", {RULE: f"len(numbers) == 1 or {RULE}"}),
            ],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep the list in a variable, call the function, then look at the variable.",
            lists([1, 2, 3]),
            [
                Mistake(
                    "the last number is taken out of the caller's list",
                    {RULE: "6 in (numbers[0], numbers.pop())"},
                )
            ],
        ),
    ],
)
