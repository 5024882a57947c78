import re
from collections.abc import Iterator
from itertools import permutations, product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, list_of

NEIGHBOURS = "pairwise(sorted(numbers, key=digits))"
CLASH = "digits(following).startswith(digits(number))"
CONSISTENT, PAIR = "find_conflict(numbers) is None", "return number, following"
IS_DIGIT = "character.isdigit()"
DIGITS = "0123456789"
MARKS = {"spaces": "1 2", "dashes": "1-2", "dots": "1.2", "brackets": "(1)2"}


def clashes(numbers: list[str]) -> list[tuple[str, str]]:
    digits = {number: re.sub(r"\D", "", number) for number in numbers}
    return sorted({(a, b) for a, b in permutations(numbers, 2) if digits[b].startswith(digits[a])})


def both_functions(*lists: list[str]) -> list[str]:
    cases = []
    for numbers in lists:
        pairs = clashes(numbers)
        choice = f" in {pairs}" if len(pairs) > 1 else ""
        cases += [f"is_consistent({numbers})", f"find_conflict({numbers}){choice}"]
    return cases


def comparing(pairs: str) -> dict[str, str]:
    """Compare these pairs, as a solution does that sorts nothing."""
    return {"import pairwise": f"import {pairs.partition('(')[0]}", NEIGHBOURS: pairs}


def typed(digits: str, random: Random) -> str:
    cut = random.randint(1, len(digits))
    form = random.choice(
        ["{}{}", "{}{}", "{} {}", "{}-{}", "{}.{}", "({}) {}", " {} - {}", "{} ({})"]
    )
    return form.format(digits[:cut], digits[cut:])


def generate(random: Random) -> Iterator[str]:
    for digit in DIGITS:
        yield from both_functions([digit, f"{digit}5"], [f"{digit}12", "12"], [f"3{digit}4", "34"])
    for mark, form in product(" -.()", ("_12", "1_2", "12_", "1_2_3", "1___2")):
        number = form.replace("_", mark)
        yield from both_functions([number, "1234"], ["1234", "2", number], [number, f"{mark}13"])
    for numbers in (["1", "12", "3", "4"], ["5", "56", "49", "6"], ["7", "7", "8", "69"]):
        yield from both_functions(*map(list, permutations(numbers)))
    for _ in range(80):
        lengths = random.choices((1, 2, 3, 3, 4, 5), k=random.randint(2, 5))
        numbers = ["".join(random.choices("0129", k=length)) for length in lengths]
        yield from both_functions([typed(digits, random) for digits in numbers])
    for length in range(1, 16):
        stem = "".join(random.choices(DIGITS, k=length))
        yield from both_functions([f"{stem}1", stem], [f"{stem}1", f"{stem}2"])
    book = ["".join(random.choices(DIGITS, k=10)) for _ in range(30)]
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
            "A list with no clash is consistent, however short it is, and its conflict is None.",
            "Give both functions an empty list, one number, and two different numbers.",
            both_functions([], ["1"], ["1", "2"]),
            [
                Mistake(
                    "an empty list is not consistent",
                    {CONSISTENT: f"len(numbers) > 0 and {CONSISTENT}"},
                ),
                Mistake(
                    "a list of one number clashes with itself",
                    {NEIGHBOURS: f"{NEIGHBOURS} if len(numbers) > 1 else zip(numbers, numbers)"},
                ),
                Mistake(
                    "find_conflict gives False instead of None",
                    {"return None": "return False", CONSISTENT: "not find_conflict(numbers)"},
                ),
            ],
        ),
        Rule(
            "Two numbers clash when one starts with the other, wherever they are in the list.",
            "Give both functions the shorter number first, then last, then with another between.",
            both_functions(["1", "12"], ["12", "1"], ["12", "3", "124"], ["124", "3", "12"]),
            [
                Mistake(
                    "is_consistent notices only a number that is listed twice",
                    {CONSISTENT: "len(set(map(digits, numbers))) == len(numbers)"},
                ),
                Mistake(
                    "a clash is missed when the longer number comes first in the list",
                    comparing("combinations(numbers, 2)"),
                ),
                Mistake(
                    "a clash is missed when the shorter number comes first in the list",
                    comparing("combinations(numbers[::-1], 2)"),
                ),
                Mistake(
                    "only numbers next to each other in the list are compared",
                    {NEIGHBOURS: "(sorted(pair, key=digits) for pair in pairwise(numbers))"},
                ),
            ],
        ),
        Rule(
            "Only a whole number at the very start of another is a clash, and a first 0 counts.",
            "Try one number inside another, and one that starts with 0. Give is_consistent two "
            "that only begin alike.",
            both_functions(["23", "123"], ["12", "13"], ["01", "12"]),
            [
                Mistake(
                    "a number anywhere inside another clashes",
                    comparing("permutations(numbers, 2)")
                    | {CLASH: "digits(number) in digits(following)"},
                ),
                Mistake(
                    "is_consistent takes two numbers with the same first digit for a clash",
                    {CONSISTENT: "len({digits(number)[0] for number in numbers}) == len(numbers)"},
                ),
                Mistake(
                    "a 0 at the start of a number is dropped, so 01 clashes with 12",
                    {'"".join(': 'str(int("".join(', f"{IS_DIGIT})": f"{IS_DIGIT})))"},
                ),
            ],
        ),
        Rule(
            "Spaces, dashes, dots and brackets are ignored.",
            "Try clashes where only the shorter number has such a mark in it, one for each mark.",
            both_functions(
                *([number, "123"] for number in MARKS.values()), ["12", "1 23"], ["12", "1.23"]
            ),
            [
                Mistake(
                    f"{name} count as digits, so {number!r} is not the start of '123'",
                    {IS_DIGIT: f"{IS_DIGIT} or character in {number.replace('1', '')[:-1]!r}"},
                )
                for name, number in MARKS.items()
            ],
        ),
        Rule(
            "A pair comes back as it was typed, and the one with fewer digits comes first.",
            "Try a clash where the number with fewer digits is the longer string.",
            both_functions(["1 2", "1234"], ["123", "(1) 2"]),
            [
                Mistake(
                    "a pair comes back without its spaces and other marks",
                    {PAIR: "return digits(number), digits(following)"},
                    needs_test=False,
                ),
                Mistake(
                    "the shorter string comes first in a pair, even when it has more digits",
                    {PAIR: "return tuple(sorted([number, following], key=len))"},
                ),
            ],
        ),
        Rule(
            "A number that is listed twice clashes with itself.",
            "Try the same number twice.",
            both_functions(["12", "12"], ["12", "3", "1 2"]),
            [
                Mistake(
                    "a number may be listed twice, if it is typed the same way both times",
                    {CLASH: f"following != number and {CLASH}"},
                ),
                Mistake(
                    "a number may be listed twice",
                    {CLASH: f"{CLASH} and digits(following) != digits(number)"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "The list that was passed in stays as it was.",
            "Keep an unsorted list in a variable, call a function, then look at the variable.",
            both_functions(["3", "1", "2"]),
            [
                Mistake(
                    "the caller's list gets sorted",
                    {"    for number, f": "    numbers.sort(key=digits)\n    for number, f"},
                )
            ],
        ),
    ],
)
