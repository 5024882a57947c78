from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, list_of

FACTS = ("minimum", "maximum", "count", "total", "average")


def each_fact(*lists: list[int]) -> list[str]:
    return [f"calc_stats({numbers}).{fact}" for numbers in lists for fact in FACTS]


def generate(random: Random) -> Iterator[str]:
    for length in (1, 2, 3):
        yield from each_fact(*map(list, product((0, 2, -3), repeat=length)))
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
    forbidden=["min", "max", "sorted", "statistics"],
    generate=generate,
    rules=[
        Rule(
            "The minimum and the maximum are always numbers from the list.",
            "Try a list of only negative numbers, and one whose smallest is a 0 at the front.",
            [
                "calc_stats([0, 5]).minimum",
                "calc_stats([0, -5]).maximum",
                "calc_stats([-3, -1]).maximum",
                "calc_stats([3, 1]).minimum",
            ],
            [
                Mistake(
                    "a smallest or largest value of 0 is taken for 'none yet'",
                    {
                        "if number < minimum": "if not minimum or number < minimum",
                        "elif number > maximum": "if not maximum or number > maximum",
                    },
                ),
                Mistake(
                    "the extremes start at 0",
                    {"Stats(minimum, maximum,": "Stats(min(minimum, 0), max(maximum, 0),"},
                ),
            ],
        ),
        Rule(
            "The average is the total divided by the count, not rounded.",
            "Try numbers whose average has endless decimals.",
            [
                "calc_stats([1, 1, 2]).average",
                "calc_stats([2, 2]).count",
                "calc_stats([2, 2]).total",
            ],
            [
                Mistake(
                    "the average is rounded",
                    {"self.total / self.count": "round(self.total / self.count, 2)"},
                )
            ],
        ),
        Rule(
            "One number is enough for statistics, but none is an error.",
            "Try a list of one number, and an empty list.",
            [*each_fact([7]), "calc_stats([])"],
            [
                Mistake(
                    "a list of one number is refused",
                    {"    return Stats(": "    refuse_one(count)\n    return Stats("},
                    append="def refuse_one(count):\n    if count == 1:\n        raise ValueError",
                )
            ],
        ),
    ],
)
