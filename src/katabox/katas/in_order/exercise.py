from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

RULE = "(b_ok or b > a) and c > b"


def generate(random: Random) -> Iterator[str]:
    scattered = [[random.randint(-size, size) for _ in range(3)] for size in (50, 10**6)]
    for values in ([0, 1, 2, 5], [-3, -1, 0], [9, 10, 100], *scattered):
        yield from every_call("in_order", values, values, values, [False, True])


exercise = Exercise(
    names=["in_order"],
    allows={"in_order": lambda a, b, c, b_ok: integers(a, b, c) and isinstance(b_ok, bool)},
    generate=generate,
    rules=[
        Rule(
            "Without b_ok, both steps must go up.",
            "Try numbers where only the first step goes up, and then only the second.",
            ["in_order(1, 2, 1, False)", "in_order(3, 1, 2, False)", "in_order(1, 2, 3, False)"],
            [Mistake("one rising step is enough", {RULE: "(b > a and not b_ok) or c > b"})],
        ),
        Rule(
            "Greater means strictly greater: equal numbers are not in order.",
            "Try two equal neighbours.",
            ["in_order(1, 1, 2, False)", "in_order(1, 2, 2, False)", "in_order(1, 2, 2, True)"],
            [Mistake("equal numbers count as rising", {RULE: RULE.replace(">", ">=")})],
        ),
        Rule(
            "With b_ok, a does not matter at all: only c has to be greater than b.",
            "With b_ok, try a below both others, and then above both.",
            [
                "in_order(1, 5, 3, True)",
                "in_order(1, 2, 3, True)",
                "in_order(9, 2, 3, True)",
                "in_order(3, 2, 1, True)",
            ],
            [
                Mistake("with b_ok, c is compared with a", {RULE: "c > a if b_ok else a < b < c"}),
                Mistake(
                    "with b_ok, b may not be greater than a", {RULE: "(b > a) != b_ok and c > b"}
                ),
            ],
        ),
    ],
)
