from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, integers

LEAD = "ab == bc + 10 or ab == ac + 10"


def generate(random: Random) -> Iterator[str]:
    values = (0, 1, 5, 9, 10, 11, 20)
    yield from every_call("ticket", values, values, values)
    for size in (9, 30, 10**6) * 2:
        x, y = random.randint(-size, size), random.randint(-size, size)
        for near in (9, 10, 11, -10):
            yield from (call("ticket", x, near - x, y), call("ticket", y, x, near - x))
            yield from (call("ticket", x, y, near - x), call("ticket", near + x, y, x))
            yield from (call("ticket", y, near + x, x), call("ticket", near + x, x, y))


exercise = Exercise(
    names=["ticket"],
    allows={"ticket": integers},
    generate=generate,
    rules=[
        Rule(
            "Any of the three pairs wins 10 by summing to exactly 10, and that rule comes first.",
            "Try each pair in turn, and then a ticket that fits both prizes.",
            ["ticket(10, 0, 0)", "ticket(0, 4, 6)", "ticket(4, 0, 6)", "ticket(4, 6, 1)"],
            [
                Mistake(
                    "the prize of 5 is decided before the prize of 10",
                    {"if 10 in (ab, bc, ac)": f"if 10 in (ab, bc, ac) and not ({LEAD})"},
                )
            ],
        ),
        Rule(
            "For 5, a+b is compared with both of the other sums; either one will do.",
            "Try a ticket where a+b is 10 more than a+c only, and then than b+c only.",
            ["ticket(4, 11, 1)", "ticket(11, 4, 1)", "ticket(15, 15, 5)"],
            [Mistake("a+b is never compared with a+c", {LEAD: "ab == bc + 10"})],
        ),
        Rule(
            "For 5, a+b must be exactly 10 more: not 11 more, and not 10 less.",
            "Try a gap of more than 10, and a gap of 10 the other way round.",
            ["ticket(12, 1, 0)", "ticket(10, 10, 20)", "ticket(1, 12, 0)", "ticket(9, 2, 0)"],
            [
                Mistake("10 less counts, instead of 10 more", {LEAD: LEAD.replace("+", "-")}),
                Mistake("a gap of more than 10 wins too", {LEAD: LEAD.replace("==", ">=")}),
            ],
        ),
    ],
)
