from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, integers

NAME = "ice_cream_party"
TOO_LITTLE = "ice_cream < ENOUGH or candy < ENOUGH"
DOUBLE = "ice_cream >= 2 * candy or candy >= 2 * ice_cream"


def both_ways(*pairs: tuple[int, int]) -> list[str]:
    return [call(NAME, *order) for pair in pairs for order in (pair, pair[::-1])]


def generate(random: Random) -> Iterator[str]:
    yield from every_call(NAME, range(17), range(17))
    for size in (30, 200, 5_000, 1_000_000) * 3:
        amount = random.randint(size // 3, size)
        others = (0, 4, 5, amount, 2 * amount - 1, 2 * amount, 2 * amount + 1, 3 * amount)
        yield from both_ways(*((amount, other) for other in others))


exercise = Exercise(
    names=[NAME],
    allows={NAME: lambda *amounts: integers(*amounts) and min(amounts) >= 0},
    generate=generate,
    rules=[
        Rule(
            "The party is bad whenever either amount is under 5, whatever else is true.",
            "Try one amount just under 5, with the other at 5, and then at least double.",
            both_ways((4, 5), (5, 5), (2, 4), (4, 20), (3, 0)),
            [
                Mistake(
                    "a party is bad only when both amounts are under 5",
                    {TOO_LITTLE: TOO_LITTLE.replace(" or ", " and ")},
                ),
                Mistake(
                    "great is decided before bad",
                    {TOO_LITTLE: f"({TOO_LITTLE}) and not ({DOUBLE})"},
                ),
                Mistake(
                    "an amount of zero causes a division by zero",
                    {TOO_LITTLE: f"ice_cream / candy < 0 or candy / ice_cream < 0 or {TOO_LITTLE}"},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "The party is great when either amount is at least double the other.",
            "Try just under double, exactly double and just over double, both ways round.",
            both_ways((5, 11), (5, 10), (5, 9), (7, 30)),
            [
                Mistake("only exactly double is great", {DOUBLE: DOUBLE.replace(">=", "==")}),
                Mistake("no party is ever great", {"return GREAT": "return GOOD"}),
                Mistake("only more ice cream than candy can be great", {DOUBLE: DOUBLE[:22]}),
                Mistake("exactly double is not enough", {DOUBLE: DOUBLE.replace(">=", ">")}),
            ],
        ),
    ],
)
