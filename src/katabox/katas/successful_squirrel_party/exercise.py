from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

NAME = "successful_squirrel_party"


def generate(random: Random) -> Iterator[str]:
    plenty = [random.randrange(10**digits) for digits in range(3, 13)]
    yield from every_call(NAME, [*range(130), *plenty], [False, True])


def allows(nuts: int, is_weekend: bool) -> bool:
    return integers(nuts) and nuts >= 0 and isinstance(is_weekend, bool)


exercise = Exercise(
    names=[NAME],
    allows={NAME: allows},
    generate=generate,
    rules=[
        Rule(
            "A party takes at least 40 nuts, on any day, and 40 itself is enough.",
            "Try the lower limit and the number just below it, on both kinds of day.",
            [*every_call(NAME, [40, 39, 0], [False, True])],
            [
                Mistake("exactly 40 nuts are too few", {"FEWEST_NUTS = 40": "FEWEST_NUTS = 41"}),
                Mistake(
                    "nothing is returned for too few nuts at the weekend",
                    {"nuts >= FEWEST_NUTS": "nuts >= FEWEST_NUTS or None"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "On a weekday 60 nuts are fine, but more are not.",
            "Try the upper limit and the number just above it, on a weekday.",
            [*every_call(NAME, [60, 61, 100], [False])],
            [
                Mistake("exactly 60 nuts are too many", {"<= MOST": "< MOST"}),
                Mistake("weekdays have no upper limit", {" <= MOST_WEEKDAY_NUTS": ""}),
            ],
        ),
        Rule(
            "At the weekend there is no upper limit.",
            "Try more than 60 nuts at the weekend.",
            [*every_call(NAME, [61, 60, 1000], [True])],
            [Mistake("weekend and weekday are swapped", {"if is_weekend": "if not is_weekend"})],
        ),
    ],
)
