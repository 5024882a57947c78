from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, integers

TEN = "10 in (ab, bc, ac)"
LEAD = "ab == bc + 10 or ab == ac + 10"


def tickets(*numbers: tuple[int, int, int]) -> list[str]:
    return [call("ticket", *each) for each in numbers]


def with_a_pair_of(total: int, one: int, other: int) -> list[str]:
    return tickets((one, total - one, other), (other, one, total - one), (one, other, total - one))


def with_a_lead_of(lead: int, c: int, other: int) -> list[str]:
    return tickets((c + lead, other, c), (other, c + lead, c))


def generate(random: Random) -> Iterator[str]:
    values = (0, 1, 5, 9, 10, 11, 20)
    yield from every_call("ticket", values, values, values)
    for number in range(-21, 22):
        yield from with_a_pair_of(10, number, 40) + with_a_pair_of(number, 3, 40)
        yield from with_a_lead_of(10, number, 40) + with_a_lead_of(number, 2, 40)
    for size in (9, 30, 10**6) * 2:
        x, y = random.randint(-size, size), random.randint(-size, size)
        for near in (9, 10, 11, -10):
            yield from with_a_pair_of(near, x, y) + with_a_lead_of(near, x, y)


exercise = Exercise(
    names=["ticket"],
    allows={"ticket": integers},
    generate=generate,
    rules=[
        Rule(
            "Any of the three pairs wins 10 by summing to 10.",
            "Try each pair in turn, with a third number that makes no 10.",
            tickets((4, 6, 1), (1, 4, 6), (4, 1, 6)),
            [
                Mistake("a+b cannot win the prize of 10", {TEN: "10 in (bc, ac)"}),
                Mistake("b+c cannot win the prize of 10", {TEN: "10 in (ab, ac)"}),
                Mistake("a+c cannot win the prize of 10", {TEN: "10 in (ab, bc)"}),
            ],
        ),
        Rule(
            "The sum must be exactly 10. A ticket that fits no rule wins 0.",
            "Try a ticket whose sums are all under 10, and one whose sums are all over.",
            tickets((1, 2, 3), (6, 7, 8), (4, 5, 4), (5, 6, 6)),
            [
                Mistake("a sum under 10 wins too", {TEN: "min(ab, bc, ac) <= 10"}),
                Mistake("a sum over 10 wins too", {TEN: "max(ab, bc, ac) >= 10"}),
            ],
        ),
        Rule(
            "For 5, a+b is compared with both of the other sums; either one will do.",
            "Try a ticket where a+b is 10 more than b+c only, and then than a+c only.",
            tickets((11, 4, 1), (4, 11, 1), (15, 15, 5)),
            [
                Mistake("a+b is never compared with b+c", {LEAD: "ab == ac + 10"}),
                Mistake("a+b is never compared with a+c", {LEAD: "ab == bc + 10"}),
            ],
        ),
        Rule(
            "For 5, a+b must be exactly 10 more: not 11 more, not 9 more, and not 10 less.",
            "Try a gap of more than 10, a smaller gap, and a gap of 10 the other way round.",
            tickets((12, 1, 0), (1, 12, 0), (9, 2, 0), (2, 9, 0), (10, 10, 20)),
            [
                Mistake("a gap of more than 10 wins too", {LEAD: LEAD.replace("==", ">=")}),
                Mistake(
                    "a gap of less than 10 wins too",
                    {LEAD: "0 < ab - bc <= 10 or 0 < ab - ac <= 10"},
                ),
                Mistake("10 less counts, instead of 10 more", {LEAD: LEAD.replace("+", "-")}),
                Mistake(
                    "10 less counts, as well as 10 more",
                    {LEAD: "10 in (abs(ab - bc), abs(ab - ac))"},
                ),
            ],
        ),
        Rule(
            "A ticket that fits both rules wins 10.",
            "Try a ticket where a pair sums to 10, and a+b is also 10 more than another sum.",
            tickets((10, 0, 0), (13, 7, 3), (7, 13, 3)),
            [
                Mistake(
                    "the prize of 5 is decided before the prize of 10",
                    {TEN: f"{TEN} and not ({LEAD})"},
                )
            ],
        ),
    ],
)
