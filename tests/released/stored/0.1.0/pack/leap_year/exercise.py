from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers


def generate(random: Random) -> Iterator[str]:
    """Every century with its neighbours, then some years at random."""
    near_centuries = [year + step for year in range(100, 3000, 100) for step in (-1, 0, 1, 2, 4)]
    yield from every_call("leap_year", near_centuries + random.sample(range(1, 10_000), 100))


exercise = Exercise(
    names=["leap_year"],
    allows={"leap_year": lambda year: integers(year) and year >= 1},
    forbidden=["calendar"],
    generate=generate,
    rules=[
        Rule(
            says="Most years are leap years when they are a multiple of 4.",
            try_with="Try an even year that is not a multiple of 4.",
            cases=["leap_year(2022)", "leap_year(1996)"],
            mistakes=[Mistake("every even year is a leap year", {"year % 4 ==": "year % 2 =="})],
        ),
        Rule(
            says="A multiple of 100 must also be a multiple of 400.",
            try_with="Try the years that end a century.",
            cases=["leap_year(1900)", "leap_year(2000)"],
            mistakes=[
                Mistake("centuries are treated like other years", {"year % 400": "year % 4"}),
                Mistake("no century is a leap year", {"year % 400 == 0": "False"}),
            ],
        ),
    ],
)
