from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

SMALL_REST = "if rest < 100"


def spelling(*numbers: int) -> list[str]:
    return list(every_call("spell", numbers))


def from_groups(groups: Sequence[int]) -> int:
    return int("".join(f"{group:03}" for group in groups))


def misspelling(number: int, right: str, wrong: str) -> Mistake:
    return Mistake(f"{number} is spelt '{wrong}'", {f'"{right}"': f'"{wrong}"'})


def generate(random: Random) -> Iterator[str]:
    yield from spelling(*range(1000))
    edges = (0, 1, 10, 19, 20, 99, 100, 101, 110, 999)
    yield from spelling(*map(from_groups, product(edges, repeat=2)))
    yield from spelling(*map(from_groups, product((0, 7, 300), repeat=5)))
    for scale in (10**6, 10**9, 10**12):
        yield from spelling(*(count * scale for count in edges))
        yield from spelling(*(scale + rest for rest in (-1, 1, 99, 100, 101, 1000, 1001, 99_000)))
    yield from spelling(*(random.randrange(10**digits) for digits in [*range(4, 16)] * 5))
    yield from spelling(10**15 - 1)


exercise = Exercise(
    names=["spell"],
    allows={"spell": lambda number: integers(number) and 0 <= number < 10**15},
    generate=generate,
    rules=[
        Rule(
            "Each number below twenty, and each round ten up to 90, has one word of its own.",
            "Try every one of them, since any could be misspelt. A loop keeps that short.",
            spelling(8, 0, *range(10, 20), *range(20, 100, 10)),
            [
                Mistake("0 has no name", {'"zero"': '""'}),
                Mistake("10 has no name", {'"ten"': '""'}),
                misspelling(12, "twelve", "twelf"),
                misspelling(13, "thirteen", "threeteen"),
                misspelling(14, "fourteen", "forteen"),
                misspelling(15, "fifteen", "fiveteen"),
                misspelling(18, "eighteen", "eightteen"),
                misspelling(19, "nineteen", "ninteen"),
                Mistake(
                    "20 is looked for among the teens, and fails", {"number < 20": "number <= 20"}
                ),
                misspelling(40, "forty", "fourty"),
                misspelling(50, "fifty", "fivety"),
                misspelling(80, "eighty", "eightty"),
                misspelling(90, "ninety", "ninty"),
                Mistake(
                    "round tens end in zero, as in 'sixty zero'",
                    {"if ones == 0": "if False"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "Below a hundred come the tens and then any ones, with a space and no hyphen.",
            "Try a number between two tens.",
            spelling(21, 99),
            [Mistake("tens and ones are joined by a hyphen", {"{tens} {": "{tens}-{"})],
        ),
        Rule(
            "'and' comes between 'hundred' and the rest, if there is any, in every group.",
            "Try a round hundred, a hundred and a bit, and that many thousands.",
            spelling(100, 300, 101, 310, 999, 310_000),
            [
                Mistake("'and' is left out", {'" and "': '" "'}, needs_test=False),
                Mistake(
                    "'and' is left out before a scale word, as in 'three hundred ten thousand'",
                    {"{spell(count)}": "{spell(count).replace(' and', '')}"},
                ),
            ],
        ),
        Rule(
            "Each group of three digits is followed by its scale word, and then a comma.",
            "Try a number with digits in every group, right up to the trillions.",
            spelling(1234, 1200, 512_607, 1_234_567, 1_234_567_891, 1_234_567_891_234),
            [
                Mistake(
                    "the commas between groups are left out",
                    {'else ", "': 'else " "'},
                    needs_test=False,
                ),
                Mistake(
                    "a billion is called 'thousand million'", {'"billion"': '"thousand million"'}
                ),
                Mistake("a trillion is called 'thousand billion'", {', 10**12: "trillion"': ""}),
            ],
        ),
        Rule(
            "A group of three zeros is left out, along with its scale word.",
            "Try a round thousand and a round million.",
            spelling(1000, 101_000, 1_000_000, 2_000_300, 10**9, 10**12),
            [
                Mistake(
                    "exactly 1,000 is 'ten hundred'",
                    {"scale = max(": "scale = 100 if number <= 1000 else max("},
                ),
                Mistake(
                    "round thousands end in ', zero'",
                    {"return name\n": 'return name + ", zero" * (scale > 100)\n'},
                    needs_test=False,
                ),
                Mistake(
                    "an empty group keeps its scale word, as in 'one million thousand'",
                    {
                        "    if rest == 0:": "    for size in sorted(SCALES, reverse=True):\n"
                        "        if max(rest, 100) < size < scale:\n"
                        "            name += ' ' + SCALES[size]\n"
                        "    if rest == 0:"
                    },
                ),
            ],
        ),
        Rule(
            "The last three digits are joined by 'and' when they make less than 100. No other "
            "group is.",
            "Try last groups of 99 and 100, a million and a bit, and one with a few thousands.",
            spelling(2005, 1099, 1100, 1_000_001, 1_050_000),
            [
                Mistake(
                    "a small last group follows a comma, as in 'one thousand, one'",
                    {SMALL_REST: "if scale == 100"},
                ),
                Mistake(
                    "a last group of exactly 100 is joined by 'and'",
                    {SMALL_REST: "if rest <= 100"},
                ),
                Mistake(
                    "a small last group follows a comma when there are no thousands, "
                    "as in 'one million, one'",
                    {SMALL_REST: f"{SMALL_REST} and scale <= 1000"},
                ),
                Mistake(
                    "a number that ends in under 100 thousands has 'and' before them, "
                    "as in 'one million and fifty thousand'",
                    {SMALL_REST: f"{SMALL_REST} or rest < 100_000 and rest % 1000 == 0"},
                ),
                Mistake(
                    "every last group is joined by 'and'",
                    {SMALL_REST: "if rest < 1000"},
                    needs_test=False,
                ),
            ],
        ),
    ],
)
