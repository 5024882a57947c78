from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

NAME = "successful_squirrel_party"
WEEKDAY_MINIMUM, WEEKDAY_MAXIMUM = "FEWEST_NUTS <= nuts", "<= MOST_WEEKDAY_NUTS"
WEEKEND = "nuts >= FEWEST_NUTS"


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
            "On a weekday a party takes at least 40 nuts, and 40 itself is enough.",
            "Try the lower limit and the number just below it, on a weekday.",
            [*every_call(NAME, [40, 39, 0], [False])],
            [
                Mistake(
                    "exactly 40 nuts are too few on a weekday",
                    {WEEKDAY_MINIMUM: "FEWEST_NUTS < nuts"},
                ),
                Mistake("39 nuts are enough on a weekday", {WEEKDAY_MINIMUM: "39 <= nuts"}),
                Mistake(
                    "exactly 40 nuts are too few",
                    {"FEWEST_NUTS = 40": "FEWEST_NUTS = 41"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "On a weekday 60 nuts are fine, but more are not.",
            "Try the upper limit and the number just above it, on a weekday.",
            [*every_call(NAME, [60, 61, 100], [False])],
            [
                Mistake("weekdays have no upper limit", {WEEKDAY_MAXIMUM: ""}),
                Mistake(
                    "exactly 60 nuts are too many on a weekday",
                    {WEEKDAY_MAXIMUM: "< MOST_WEEKDAY_NUTS"},
                ),
                Mistake("61 nuts are still fine on a weekday", {WEEKDAY_MAXIMUM: "<= 61"}),
            ],
        ),
        Rule(
            "At the weekend there is no upper limit.",
            "Try more than 60 nuts at the weekend, and then a great many.",
            [*every_call(NAME, [61, 60, 1000], [True])],
            [
                Mistake(
                    "the limit of 60 holds at the weekend, instead of on weekdays",
                    {"if is_weekend": "if not is_weekend"},
                ),
                Mistake(
                    "the weekend has the same upper limit",
                    {WEEKEND: f"MOST_WEEKDAY_NUTS >= {WEEKEND}"},
                ),
                Mistake("the weekend has an upper limit of 100", {WEEKEND: f"100 >= {WEEKEND}"}),
            ],
        ),
        Rule(
            "At the weekend it still takes 40 nuts.",
            "Try the lower limit and the number just below it, at the weekend.",
            [*every_call(NAME, [39, 40, 0], [True])],
            [
                Mistake("any number of nuts will do at the weekend", {WEEKEND: "True"}),
                Mistake("39 nuts are enough at the weekend", {WEEKEND: "nuts >= 39"}),
                Mistake(
                    "exactly 40 nuts are too few at the weekend", {WEEKEND: "nuts > FEWEST_NUTS"}
                ),
                Mistake(
                    "nothing is returned for too few nuts at the weekend",
                    {WEEKEND: f"{WEEKEND} or None"},
                    needs_test=False,
                ),
            ],
        ),
    ],
)
