from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers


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
            "Each number below twenty has a name of its own.",
            "Try 0, and the teens whose spelling is easy to get wrong. A loop can try them all.",
            spelling(8, 0, 10, 11, 12, 13, 14, 15, 18, 19),
            [
                Mistake("0 has no name", {'"zero"': '""'}),
                misspelling(11, "eleven", "oneteen"),
                misspelling(12, "twelve", "twoteen"),
                misspelling(13, "thirteen", "threeteen"),
                misspelling(14, "fourteen", "forteen"),
                misspelling(15, "fifteen", "fiveteen"),
                misspelling(18, "eighteen", "eightteen"),
                misspelling(19, "nineteen", "ninteen"),
            ],
        ),
        Rule(
            "Below a hundred come the tens and then any ones, with a space and no hyphen.",
            "Try each round ten (mind how 40 and 80 are spelt), and a number between two tens.",
            spelling(20, 30, 40, 50, 60, 80, 90, 21, 99),
            [
                Mistake("20 is looked for among the teens", {"number < 20": "number <= 20"}),
                Mistake(
                    "round tens end in zero, as in 'sixty zero'",
                    {"if ones == 0": "if False"},
                    needs_test=False,
                ),
                misspelling(30, "thirty", "threety"),
                misspelling(40, "forty", "fourty"),
                misspelling(50, "fifty", "fivety"),
                misspelling(80, "eighty", "eightty"),
                Mistake("tens and ones are joined by a hyphen", {"{tens} {": "{tens}-{"}),
            ],
        ),
        Rule(
            "'and' comes between 'hundred' and the rest, if there is any.",
            "Try a round hundred, and a hundred and a bit.",
            spelling(100, 300, 101, 310, 999),
            [Mistake("'and' is left out", {'" and "': '" "'})],
        ),
        Rule(
            "Each group of three digits is followed by its scale word, and then a comma.",
            "Try a number with digits in every group, right up to the trillions.",
            spelling(1234, 1200, 512_607, 1_234_567, 1_234_567_891, 1_234_567_891_234),
            [
                Mistake("the commas between groups are left out", {'else ", "': 'else " "'}),
                Mistake(
                    "'and' comes before the last hundreds too",
                    {"if rest < 100": "if rest < 100 or rest in range(100, 1000, 100)"},
                ),
                Mistake(
                    "a billion is called 'thousand million'", {'"billion"': '"thousand million"'}
                ),
                Mistake("the scales stop at billion", {', 10**12: "trillion"': ""}),
            ],
        ),
        Rule(
            "A group of three zeros is left out, along with its scale word.",
            "Try a round thousand and a round million.",
            spelling(1000, 101_000, 1_000_000, 2_000_300, 10**9, 10**12),
            [
                Mistake(
                    "exactly 1,000 is 'ten hundred'",
                    {"size <= number": "size <= number and not size == number == 1000"},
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
            "The last three digits are joined by 'and' when they make less than 100.",
            "Try a thousand and a bit, and a million with a few thousands.",
            spelling(2005, 1099, 1100, 1_000_001, 1_050_000),
            [
                Mistake(
                    "a small last group follows a comma, as in 'one thousand, one'",
                    {"if rest < 100": "if scale == 100"},
                )
            ],
        ),
    ],
)
