from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, integers

NAME = "ice_cream_party"
LITTLE_ICE_CREAM, LITTLE_CANDY = "ice_cream < ENOUGH", "candy < ENOUGH"
TOO_LITTLE = f"{LITTLE_ICE_CREAM} or {LITTLE_CANDY}"
MORE_ICE_CREAM, MORE_CANDY = "ice_cream >= 2 * candy", "candy >= 2 * ice_cream"
DOUBLE = f"{MORE_ICE_CREAM} or {MORE_CANDY}"
RATIO = "ratio = max(ice_cream, candy) / min(ice_cream, candy)"


def both_ways(*pairs: tuple[int, int]) -> list[str]:
    return [call(NAME, *order) for pair in pairs for order in dict.fromkeys([pair, pair[::-1]])]


def generate(random: Random) -> Iterator[str]:
    yield from every_call(NAME, range(23), range(23))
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
            "The party is bad when either amount is under 5.",
            "Try one amount just under 5 while the other is enough, both ways round.",
            both_ways((4, 5), (4, 4)),
            [
                Mistake(
                    "a party is bad only when both amounts are under 5",
                    {TOO_LITTLE: TOO_LITTLE.replace(" or ", " and ")},
                ),
                Mistake("4 of ice cream is enough", {LITTLE_ICE_CREAM: "ice_cream < 4"}),
                Mistake("4 of candy is enough", {LITTLE_CANDY: "candy < 4"}),
            ],
        ),
        Rule(
            "With 5 or more of both, the party is at least good.",
            "Try exactly 5 of each.",
            both_ways((5, 5), (5, 6)),
            [
                Mistake("5 of ice cream is too little", {LITTLE_ICE_CREAM: "ice_cream <= ENOUGH"}),
                Mistake("5 of candy is too little", {LITTLE_CANDY: "candy <= ENOUGH"}),
                Mistake(
                    "equal amounts of 5 or more get no rating",
                    {"return GOOD": "if ice_cream > candy or candy > ice_cream: return GOOD"},
                    needs_test=False,  # It would take an eleventh assert.
                ),
            ],
        ),
        Rule(
            "The party is great when either amount is at least double the other.",
            "Try just under double, exactly double and just over double, both ways round.",
            both_ways((5, 10), (5, 11), (5, 9), (7, 30)),
            [
                Mistake(
                    "exactly twice as much candy is not great",
                    {MORE_CANDY: MORE_CANDY.replace(">=", ">")},
                ),
                Mistake(
                    "exactly twice as much ice cream is not great",
                    {MORE_ICE_CREAM: MORE_ICE_CREAM.replace(">=", ">")},
                ),
                Mistake(
                    "more than twice as much candy is not great",
                    {MORE_CANDY: MORE_CANDY.replace(">=", "==")},
                ),
                Mistake(
                    "more than twice as much ice cream is not great",
                    {MORE_ICE_CREAM: MORE_ICE_CREAM.replace(">=", "==")},
                ),
                Mistake(
                    "with enough of both, candy that is one short of double is great",
                    {MORE_CANDY: f"{MORE_CANDY} - 1"},
                ),
                Mistake(
                    "with enough of both, ice cream that is one short of double is great",
                    {MORE_ICE_CREAM: f"{MORE_ICE_CREAM} - 1"},
                ),
                # Tests that catch the narrow mistakes above catch these wide ones too.
                Mistake("no party is ever great", {DOUBLE: "False"}, needs_test=False),
                Mistake(
                    "only more ice cream than candy can be great",
                    {DOUBLE: MORE_ICE_CREAM},
                    needs_test=False,
                ),
                Mistake(
                    "only exactly double is great",
                    {DOUBLE: DOUBLE.replace(">=", "==")},
                    needs_test=False,
                ),
                Mistake(
                    "exactly double is not enough",
                    {DOUBLE: DOUBLE.replace(">=", ">")},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "An amount under 5, or none at all, is bad even when the other is double.",
            "Try one amount under 5, with the other at least double. Try none at all, too.",
            both_ways((2, 4), (4, 20), (3, 0)),
            [
                Mistake(
                    "double is great even when an amount is under 5",
                    {TOO_LITTLE: f"({TOO_LITTLE}) and not ({DOUBLE})"},
                ),
                Mistake(
                    "an amount of zero causes a division by zero",
                    {f"if {TOO_LITTLE}": f"{RATIO}\n    if {TOO_LITTLE}", DOUBLE: "ratio >= 2"},
                ),
            ],
        ),
    ],
)
