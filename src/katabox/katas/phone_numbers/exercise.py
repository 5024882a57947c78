import re
from collections.abc import Iterator
from itertools import permutations
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, list_of

NEIGHBOURS = "in pairwise(entries)"


def clashes(numbers: list[str]) -> list[tuple[str, str]]:
    digits = {number: re.sub(r"\D", "", number) for number in numbers}
    return sorted({(a, b) for a, b in permutations(numbers, 2) if digits[b].startswith(digits[a])})


def both_functions(*lists: list[str]) -> list[str]:
    cases = []
    for numbers in lists:
        choice = f" in {clashes(numbers)}" if len(clashes(numbers)) > 1 else ""
        cases += [f"is_consistent({numbers})", f"find_conflict({numbers}){choice}"]
    return cases


def typed(digits: str, random: Random) -> str:
    cut = random.randint(1, len(digits))
    form = random.choice(
        ["{}{}", "{}{}", "{} {}", "{}-{}", "{}.{}", "({}) {}", " {} - {}", "{} ({})"]
    )
    return form.format(digits[:cut], digits[cut:])


def generate(random: Random) -> Iterator[str]:
    for _ in range(120):
        lengths = random.choices((1, 2, 3, 3, 4, 5), k=random.randint(2, 5))
        numbers = ["".join(random.choices("0129", k=length)) for length in lengths]
        yield from both_functions([typed(digits, random) for digits in numbers])
    book = [str(number) for number in random.sample(range(10**9, 10**10), 30)]
    yield from both_functions(book, [*book, book[0][:9]], [book[-1] + "00", *book])


def allows(numbers: list[str]) -> bool:
    return list_of(str, numbers) and all(re.fullmatch(r"(?=.*\d)[0-9 .()-]+", n) for n in numbers)


exercise = Exercise(
    names=["is_consistent", "find_conflict"],
    allows={"is_consistent": allows, "find_conflict": allows},
    several_answers={"find_conflict": lambda numbers: len(clashes(numbers)) > 1},
    generate=generate,
    rules=[
        Rule(
            "Two numbers clash when one starts with the other, wherever they are in the list.",
            "Try the shorter number first, then last, then in the middle of the longer one.",
            both_functions(["12", "1"], ["1", "12"], ["23", "123"], ["12", "3", "124"], [], ["1"]),
            [
                Mistake(
                    "the shorter number has to come first in the list",
                    {
                        "import pairwise": "import combinations",
                        "sorted((dialled": "list((dialled",
                        NEIGHBOURS: "in combinations(entries, 2)",
                    },
                ),
                Mistake(
                    "a number anywhere inside another clashes",
                    {
                        "import pairwise": "import permutations",
                        NEIGHBOURS: "in permutations(entries, 2)",
                        "next_keys.startswith(keys)": "keys in next_keys",
                    },
                ),
            ],
        ),
        Rule(
            "Spaces, dashes, dots and brackets are ignored, but a pair comes back as it was typed.",
            "Try a clash where only one of the numbers has a space in it.",
            both_functions(["12", "1 23"], ["1-2", "123"], ["(1) 2", "1.23"], ["01", "12"]),
            [Mistake("spaces count as part of a number", {"    return keys": "    return number"})],
        ),
        Rule(
            "A number that is listed twice clashes with itself.",
            "Try the same number twice.",
            both_functions(["12", "12"], ["12", "3", "1 2"]),
            [
                Mistake(
                    "a number may be listed twice",
                    {"startswith(keys)": "startswith(keys) and next_keys != keys"},
                )
            ],
        ),
    ],
)
