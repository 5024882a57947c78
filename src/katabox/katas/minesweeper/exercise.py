from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

STEPS = "in STEPS_TO_NEIGHBOURS)"


def fields(*pictures: str) -> list[str]:
    """Return a case for each field, written with spaces between its rows."""
    return [call("hints", picture.split()) for picture in pictures]


def field_of(squares: str, width: int) -> str:
    return call("hints", [squares[at : at + width] for at in range(0, len(squares), width)])


def overlooking(where: str, step: tuple[int, int]) -> Mistake:
    return Mistake(f"a mine {where} is not counted", append=f"STEPS_TO_NEIGHBOURS.remove({step})")


def generate(random: Random) -> Iterator[str]:
    for height, width in [*product((1, 2, 3), repeat=2), (1, 4), (4, 1)]:
        for squares in product(".*", repeat=height * width):
            yield field_of("".join(squares), width)
    for width, place in product((4, 5), range(20)):
        yield field_of("." * place + "*" + "." * (19 - place), width)
    for height, width in [*product((4, 5, 6), repeat=2), (2, 12), (12, 2), (11, 13)]:
        for mix in ("*.....", "*.", "***."):
            yield field_of("".join(random.choices(mix, k=height * width)), width)
    yield 'hints(["." * 150 + "*"])[0][-3:]'
    yield 'hints(["."] * 150 + ["*"])[-3:]'
    yield 'rows = ["*"]\nhints(rows) is rows'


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
            "A mine stays a mine, and a square with none near it shows 0, in a field of any shape.",
            "Try a single row, a single column, and a field with no rows at all.",
            fields(".", "*", "...", ". . .", "** **", ""),
            [
                Mistake(
                    "a field of one row fails",
                    {"    return [\n": "    rows and rows[1]\n    return [\n"},
                ),
                Mistake("the height is used as the width", {"len(squares)": "len(rows)"}),
                Mistake(
                    "a field with no rows fails", {"    return [\n": "    rows[0]\n    return [\n"}
                ),
            ],
        ),
        Rule(
            "A square counts the mines to its left and right. Beyond the edge there are none.",
            "Try a mine at each end of a row, and look at the opposite end too.",
            fields("*.", ".*", "*.*", "*..", "..*"),
            [
                overlooking("to the left", (0, -1)),
                overlooking("to the right", (0, 1)),
                Mistake(
                    "only one mine in each row is found",
                    {"and rows[row][column] == MINE": "and rows[row].find(MINE) == column"},
                ),
                Mistake(
                    "the count wraps round the edge of the field",
                    {"0 <= row": "row", "0 <= column": "column"},
                    needs_test=False,
                ),
                Mistake(
                    "the left edge counts the mines at the right edge",
                    {"0 <= column < width": "column < width"},
                ),
            ],
        ),
        Rule(
            "A square also counts the mines above and below it.",
            "Try a mine at the top of a column and one at the bottom, and look at the other end.",
            fields("* .", ". *", "* . *", "* . .", ". . *"),
            [
                overlooking("directly above", (-1, 0)),
                overlooking("directly below", (1, 0)),
                Mistake(
                    "the top row counts the mines in the bottom row",
                    {"0 <= row < height": "row < height"},
                ),
            ],
        ),
        Rule(
            "Diagonal neighbours count too, so a square can have up to eight mines around it.",
            "Try a mine in the middle of a field, and a square with mines all round it.",
            fields("*. ..", ".. .*", ".* ..", ".. *.", "** ..", "... .*. ...", "*** *.* ***"),
            [
                Mistake(
                    "diagonal neighbours are not counted",
                    {STEPS: "in [(-1, 0), (0, -1), (0, 1), (1, 0)])"},
                    needs_test=False,
                ),
                overlooking("above and to the left", (-1, -1)),
                overlooking("above and to the right", (-1, 1)),
                overlooking("below and to the left", (1, -1)),
                overlooking("below and to the right", (1, 1)),
            ],
        ),
        Rule(
            "The result is a new list, and the list that was passed in stays as it was.",
            "Keep the field in a variable, and look at it again after the call.",
            fields("*. .*"),
            [
                Mistake(
                    "the hints are written into the list that was passed in",
                    append="""
                        def hints(rows, hinted=hints):
                            rows[:] = hinted(rows)
                            return rows
                    """,
                )
            ],
        ),
    ],
)
