from collections.abc import Iterator
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, integers

RULE = "(b_ok or b > a) and c > b"


def trios(*numbers: tuple[int, int, int], b_ok: bool) -> list[str]:
    return [call("in_order", *trio, b_ok) for trio in numbers]


def misread(name: str, *, usually: str = "a < b < c", with_b_ok: str = "b < c") -> Mistake:
    return Mistake(name, {RULE: f"({with_b_ok}) if b_ok else ({usually})"})


def generate(random: Random) -> Iterator[str]:
    scattered = [[random.randint(-size, size) for _ in range(3)] for size in (50, 10**6)]
    for values in ([0, 1, 2, 3, 5], [-3, -2, -1, 0, 1], [9, 10, 100], *scattered):
        yield from every_call("in_order", values, values, values, [False, True])


exercise = Exercise(
    names=["in_order"],
    allows={"in_order": lambda a, b, c, b_ok: integers(a, b, c) and isinstance(b_ok, bool)},
    generate=generate,
    rules=[
        Rule(
            "Without b_ok, both steps must go up, by any amount.",
            "Try steps of one and bigger steps. Then let one step go down, and then the other.",
            trios((1, 2, 3), (1, 3, 7), (1, 2, 1), (1, 3, 2), (2, 1, 3), (3, 1, 2), b_ok=False),
            [
                misread(
                    "without b_ok, a step of one is too small", usually="b > a + 1 and c > b + 1"
                ),
                misread(
                    "without b_ok, a step of more than one is too big",
                    usually="b == a + 1 and c == b + 1",
                ),
                misread("without b_ok, one rising step is enough", usually="b > a or c > b"),
                misread("without b_ok, b may be less than a", usually="b != a and c > b"),
                misread("without b_ok, c may be less than b", usually="b > a and c != b"),
            ],
        ),
        Rule(
            "Without b_ok, two equal neighbours are not in order, at the front or at the back.",
            "Try two equal neighbours, at the front and then at the back.",
            trios((1, 1, 2), (1, 2, 2), b_ok=False),
            [
                misread("without b_ok, b may equal a", usually="a <= b < c"),
                misread("without b_ok, c may equal b", usually="a < b <= c"),
                Mistake(
                    "equal numbers count as rising",
                    {RULE: RULE.replace(">", ">=")},
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "With b_ok, a does not matter at all.",
            "With b_ok, try an a below both others, and then above both.",
            trios((1, 2, 3), (9, 2, 3), (2, 2, 3), b_ok=True),
            [
                misread("with b_ok, b must still be greater than a", with_b_ok="a < b < c"),
                misread(
                    "with b_ok, a b that is greater than a is out of order",
                    with_b_ok="b <= a and c > b",
                ),
                misread("with b_ok, c must also be greater than a", with_b_ok="c > a and c > b"),
            ],
        ),
        Rule(
            "With b_ok, c still has to be greater than b.",
            "With b_ok, try a c that is less than b, and one that is equal to it.",
            trios((3, 2, 1), (1, 5, 3), (1, 2, 2), b_ok=True),
            [
                misread("with b_ok, c has to be greater than a, instead of b", with_b_ok="c > a"),
                misread("with b_ok, c may be less than b", with_b_ok="c != b"),
                misread("with b_ok, c may equal b", with_b_ok="c >= b"),
            ],
        ),
    ],
)
