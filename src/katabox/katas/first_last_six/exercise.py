from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

RULE = "numbers[0] == 6 or numbers[-1] == 6"
ENDS = (6, 0, 5, 7, -6, 16, 61, 66)


def generate(random: Random) -> Iterator[str]:
    yield from (call("first_last_six", [only]) for only in ENDS)
    for first, last, length in product(ENDS, ENDS, (0, 1, 3)):
        yield call("first_last_six", [first, *random.choices((6, 1), k=length), last])
    for first, last, length in product((6, 1), (6, 2), (2, 4, 5, 8, 12, 40)):
        for filler in (6, 3):
            yield call("first_last_six", [first, *[filler] * length, last])


exercise = Exercise(
    names=["first_last_six"],
    allows={"first_last_six": lambda numbers: list_of(int, numbers) and numbers},
    generate=generate,
    rules=[
        Rule(
            "A 6 at either end is enough.",
            "Try a 6 only at the front, only at the back, and at both ends.",
            [call("first_last_six", n) for n in ([1, 6], [6, 1], [6, 1, 6], [1, 2], [1, 2, 3, 6])],
            [
                Mistake("only the first number is looked at", {RULE: "numbers[0] == 6"}),
                Mistake("only the last number is looked at", {RULE: "numbers[-1] == 6"}),
                Mistake("both ends must be 6", {RULE: RULE.replace(" or ", " and ")}),
            ],
        ),
        Rule(
            "A 6 anywhere else does not count.",
            "Try a 6 in the middle.",
            ["first_last_six([1, 6, 1])", "first_last_six([1, 6, 6, 1])"],
            [Mistake("a 6 anywhere counts", {RULE: "6 in numbers"})],
        ),
        Rule(
            "The list may hold just one number, which is then both first and last.",
            "Try a list of one number.",
            ["first_last_six([6])", "first_last_six([1])"],
            [Mistake("a list of one number fails", {"if not numbers": "if len(numbers) < 2"})],
        ),
    ],
)
