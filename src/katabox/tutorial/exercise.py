from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

# They have names because the tutorial's steps depend on which of them survives.
ONLY_120 = Mistake("only people of exactly 120 cm can ride", {">= 120": "== 120"})
EVERYONE_RIDES = Mistake("everyone can ride", {"height >= 120": "True"})
LIMIT_TOO_HIGH = Mistake("exactly 120 cm is too short", {">= 120": "> 120"})
LIMIT_TOO_LOW = Mistake("119 cm is tall enough", {">= 120": ">= 119"})


def generate(random: Random) -> Iterator[str]:
    return every_call("can_ride", range(251))


exercise = Exercise(
    names=["can_ride"],
    allows={"can_ride": lambda height: integers(height) and height >= 0},
    generate=generate,
    rules=[
        Rule(
            "Someone tall enough can ride.",
            "Try a height well over 120.",
            ["can_ride(150)"],
            [ONLY_120],
        ),
        Rule(
            "Someone too short cannot ride.",
            "Try a height well under 120.",
            ["can_ride(100)"],
            [EVERYONE_RIDES],
        ),
        Rule(
            "At least 120 means that 120 is enough, and 119 is not.",
            "Try the heights on each side of the limit.",
            ["can_ride(120)", "can_ride(119)"],
            [LIMIT_TOO_HIGH, LIMIT_TOO_LOW],
        ),
    ],
)
