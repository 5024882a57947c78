from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers


def spelling(*numbers: int) -> list[str]:
    return list(every_call("spell", numbers))


def from_groups(groups: tuple[int, ...] | list[int]) -> int:
    return int("".join(f"{group:03}" for group in groups))


def generate(random: Random) -> Iterator[str]:
    yield from spelling(*range(125), *range(200, 1000, 100), 999, 10**15 - 1)
    edges = (0, 1, 10, 19, 20, 99, 100, 101, 110, 999)
    yield from spelling(*map(from_groups, product(edges, repeat=2)))
    yield from spelling(*map(from_groups, product((0, 7, 300), repeat=5)))
    yield from spelling(*(random.randrange(10**digits) for digits in [*range(3, 16)] * 6))


exercise = Exercise(
    names=["spell"],
    allows={"spell": lambda number: integers(number) and 0 <= number < 10**15},
    generate=generate,
    rules=[
        Rule(
            "Below a hundred there are no hyphens, and zero is said only on its own.",
            "Try 0, the round tens (mind how 40 is spelt), and a number between two tens.",
            spelling(0, 40, 60, 21, 13, 8),
            [
                Mistake(
                    "round tens end in zero, as in 'sixty zero'", {"if ones else": "if True else"}
                ),
                Mistake("40 is spelt 'fourty'", {'"forty"': '"fourty"'}),
                Mistake("tens and ones are joined by a hyphen", {"[tens]} {": "[tens]}-{"}),
                Mistake("0 has no name", {'"zero"': '""'}),
            ],
        ),
        Rule(
            "'and' follows 'hundred', and joins on the last three digits when they are under 100.",
            "Try a hundred and a bit, a thousand and a bit, and a thousand with whole hundreds.",
            spelling(101, 1200, 2005, 1099, 101000, 1000001),
            [
                Mistake("'and' is left out", {"{name} and {": "{name} {", '" and "': '" "'}),
                Mistake(
                    "'and' comes before the last hundreds too",
                    {"units < 100": "units < 100 or units % 100 == 0"},
                ),
            ],
        ),
        Rule(
            "A group of three zeros is left out, along with its scale word.",
            "Try a round thousand and a round million.",
            spelling(1000, 1000000, 2000300, 10**9, 10**12),
            [
                Mistake(
                    "round thousands end in ', zero'",
                    {"if units == 0": "if False", "units < 100": "0 < units < 100"},
                ),
                Mistake(
                    "an empty group keeps its scale word, as in 'one million thousand'",
                    {
                        "if group:": "if group or thousands:",
                        "{spell_group(group)}": "{spell_group(group) if group else ''}",
                        "reversed(names))": "reversed(names)).replace(',  ', ' ')",
                    },
                ),
            ],
        ),
    ],
)
