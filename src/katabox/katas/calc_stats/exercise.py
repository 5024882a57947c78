from collections.abc import Iterator
from itertools import permutations, product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, list_of

FACTS = ("minimum", "maximum", "count", "total", "average")
START, LOOP = "minimum = maximum = numbers[0]", "for number in numbers:"
SMALLER, LARGER = "if number < minimum", "if number > maximum"
RESULT, AVERAGE = "count, total,", "average=total / count"
REFUSAL = 'raise ValueError("there are no numbers: statistics need at least one")'
# By hand, or finding this bug would begin with a broken rule about `.sort()`.
SORTING = """for at in range(1, len(numbers)):
        while at > 0 and numbers[at - 1] > numbers[at]:
            numbers[at - 1], numbers[at] = numbers[at], numbers[at - 1]
            at -= 1"""


def facts(names: str, *lists: list[int]) -> list[str]:
    return [f"calc_stats({numbers}).{fact}" for numbers in lists for fact in names.split()]


def each_fact(*lists: list[int]) -> list[str]:
    return facts(" ".join(FACTS), *lists)


def generate(random: Random) -> Iterator[str]:
    for length, values in [(1, range(-2, 3)), (2, range(-2, 3)), (3, (0, 2, -3))]:
        yield from each_fact(*map(list, product(values, repeat=length)))
    for numbers in ((1, 2, 4, 8), (-1, -2, -4, -8)):
        yield from facts("minimum maximum", *map(list, permutations(numbers)))
    for length in (4, 5, 7, 12, 120):
        yield from each_fact([random.randint(-999, 999) for _ in range(length)])
    yield "isinstance(calc_stats([5]).average, float)"
    yield from (
        f"first = calc_stats([1])\nsecond = calc_stats([2, 4])\nfirst.{fact}" for fact in FACTS
    )
    huge = 10**30
    yield from each_fact([huge + 1, huge], [-huge, -huge - 1], [9, 10, 100], [4, 1, 3, 9, 2])


exercise = Exercise(
    names=["calc_stats"],
    allows={"calc_stats": lambda numbers: list_of(int, numbers)},
    forbidden=["min", "max", "sorted", "list.sort", "heapq", "bisect", "statistics", "numpy"],
    generate=generate,
    rules=[
        Rule(
            "The minimum and the maximum are the extremes, wherever they are in the list.",
            "Try each extreme first and last, and then in the middle with the runner-up after it.",
            facts("minimum maximum", [3, 1], [1, 3], [3, 1, 2], [1, 3, 2]),
            [
                Mistake(
                    "the first of several numbers is missed when it is the smallest or the largest",
                    {START: "minimum = maximum = numbers[-1]", LOOP: "for number in numbers[1:]:"},
                ),
                Mistake(
                    "the last of several numbers is missed when it is the smallest or the largest",
                    {LOOP: "for number in numbers[:-1]:"},
                ),
                Mistake(
                    "the minimum is the last number below the first, even after a smaller one",
                    {SMALLER: "if number < numbers[0]"},
                ),
                Mistake(
                    "the maximum is the last number above the first, even after a larger one",
                    {LARGER: "if number > numbers[0]"},
                ),
            ],
        ),
        Rule(
            "The extremes are always numbers from the list: positive, negative, 0 or huge.",
            "Try only positive numbers, only negative ones, only huge ones, and an extreme of 0 "
            "at the front.",
            facts("minimum maximum", [4, 5], [-3, -1], [0, 5], [0, -5], [3_000_000, 2_000_000]),
            [
                Mistake(
                    "the minimum is 0 when every number is positive",
                    {START: "minimum, maximum = 0, numbers[0]"},
                ),
                Mistake(
                    "the maximum is 0 when every number is negative",
                    {START: "minimum, maximum = numbers[0], 0"},
                ),
                Mistake(
                    "the extremes start at 0", {START: "minimum = maximum = 0"}, needs_test=False
                ),
                Mistake(
                    "a minimum or maximum of 0 is lost, unless the list ends with it",
                    {
                        SMALLER: "if not minimum or number < minimum",
                        LARGER: "if not maximum or number > maximum",
                    },
                ),
                Mistake(
                    "the minimum is never above a million, nor the maximum below minus a million",
                    {START: "minimum, maximum = 1_000_000, -1_000_000"},
                ),
            ],
        ),
        Rule(
            "The count and the total take in every number, repeated or negative.",
            "Look at the count and at the total of a list that has one number twice.",
            facts("count total", [2, 5], [2, 2], [5, -2]),
            [
                Mistake(
                    "the count that is returned is the last index, one too few",
                    {RESULT: "count - 1, total,"},
                ),
                Mistake(
                    "the total leaves out the first number", {RESULT: "count, sum(numbers[1:]),"}
                ),
                Mistake("a repeated number is counted once", {"len(numbers)": "len(set(numbers))"}),
            ],
        ),
        Rule(
            "The average is the total divided by the count, not rounded.",
            "Try numbers whose average has endless decimals.",
            facts("average", [2, 4], [1, 2], [1, 1, 2]),
            [
                Mistake(
                    "the average is rounded to two decimal places",
                    {AVERAGE: "average=round(total / count, 2)"},
                )
            ],
        ),
        Rule(
            "One number is enough for statistics.",
            "Try a list of one number.",
            each_fact([7]),
            [Mistake("a list of one number is refused", {"if not numbers": "if len(numbers) < 2"})],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep an unsorted list in a variable, call the function, then look at the variable.",
            facts("count", [3, 1, 2]),
            [Mistake("the caller's list gets sorted", {START: f"{SORTING}\n    {START}"})],
        ),
        Rule(
            "An empty list raises ValueError.",
            "Try an empty list inside `with pytest.raises(ValueError):`.",
            ["calc_stats([])"],
            [
                Mistake(
                    "an empty list gives statistics of 0",
                    {REFUSAL: "return Stats(0, 0, 0, 0, 0.0)"},
                )
            ],
        ),
    ],
)
