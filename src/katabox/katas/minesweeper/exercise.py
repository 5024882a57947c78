from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, every_call, list_of


def as_rows(squares: str, width: int) -> list[str]:
    return [squares[start : start + width] for start in range(0, len(squares), width)]


def generate(random: Random) -> Iterator[str]:
    for height, width in [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)]:
        for squares in product(".*", repeat=height * width):
            yield call("hints", as_rows("".join(squares), width))
    yield 'rows = ["*"]\nhints(rows) is rows'
    yield 'hints(["." * 150 + "*"])[0][-3:]'
    yield 'hints(["."] * 150 + ["*"])[-3:]'
    for height, width in [*product((3, 4, 5), repeat=2), (2, 12), (12, 2), (11, 13)]:
        for mix in ("*.....", "*.", "***."):
            yield call("hints", as_rows("".join(random.choices(mix, k=height * width)), width))


def allows(rows: list[str]) -> bool:
    return list_of(str, rows) and all(
        row and len(row) == len(rows[0]) and not row.strip("*.") for row in rows
    )


exercise = Exercise(
    names=["hints"],
    allows={"hints": allows},
    generate=generate,
    rules=[
        Rule(
            "A field may have any number of rows, and any width.",
            "Try a single row, and a single column.",
            [*every_call("hints", [[".*"], [".", "*"], ["."], ["*"]])],
            [
                Mistake(
                    "the height is used as the width", {"width = len(rows[0])": "width = len(rows)"}
                ),
                Mistake(
                    "a field of one row fails", {"[*mines[1:], 0]": "[mines[1], *mines[2:], 0]"}
                ),
            ],
        ),
        Rule(
            "Every mine among the eight neighbours counts, diagonals included.",
            "Try a mine that touches a square only at a corner, and two mines in one row.",
            [*every_call("hints", [["*.", ".."], ["**", ".."], ["***", "*.*", "***"]])],
            [
                Mistake(
                    "only one mine in each row is found",
                    {"int(row.": 'int(row.replace("*", "1", 1).replace("*", ".").'},
                ),
                Mistake(
                    "diagonal neighbours are not counted",
                    {"(columns << SQUARE)": "(mines << SQUARE)", "(columns >>": "(mines >>"},
                ),
            ],
        ),
        Rule(
            "A square at the edge has no neighbours beyond it.",
            "Try a mine at the far right or the bottom, and look at the opposite edge.",
            [*every_call("hints", [["..*"], [".", ".", "*"], ["*.."], ["...", "...", "..*"]])],
            [
                Mistake(
                    "the count wraps round the edge of the field",
                    append="""
                        def hints(rows, flat=hints):
                            wrapped = [row[-1] + row for row in [*rows[-1:], *rows]]
                            return [row[1:] for row in flat(wrapped)[1:]]
                    """,
                )
            ],
        ),
    ],
)
