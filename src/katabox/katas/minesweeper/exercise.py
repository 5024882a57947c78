from collections.abc import Iterator
from itertools import product
from random import Random

from katabox.exercise import Exercise, Mistake, Rule, call, list_of

STEPS = "in STEPS_TO_NEIGHBOURS)"
BODY, SIZE = "    return [\n", "len(rows), len(rows[0])"


def fields(*pictures: str) -> list[str]:
    """Return a case for each field, written with spaces between its rows."""
    return [call("hints", picture.split()) for picture in pictures]


def field_of(squares: str, width: int) -> str:
    return call("hints", [squares[at : at + width] for at in range(0, len(squares), width)])


def width_of(row: str) -> dict[str, str]:
    return {
        "len(squares)": f"len({row})",
        "row, squares in enumerate(rows)": "row in range(len(rows))",
    }


def overlooking(where: str, down: int, right: int) -> Mistake:
    return Mistake(f"a mine {where} is not counted", {f"({down:2}, {right}),": ""})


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
                    {BODY: f"    if not rows:\n        return []\n{BODY}"} | width_of("rows[1]"),
                ),
                Mistake("the height is used as the width", width_of("rows"), needs_test=False),
                Mistake(
                    "a field with no rows fails",
                    {BODY: f"    first_row = rows[0]\n{BODY}"} | width_of("first_row"),
                ),
                Mistake(
                    "a mine that is next to another mine becomes a number",
                    {
                        "    if rows[row][column] == MINE:\n        return MINE\n": "",
                        "return str(mines)": "return MINE if is_mine(rows, row, column) "
                        "and mines == 0 else str(mines)",
                    },
                    needs_test=False,
                ),
            ],
        ),
        Rule(
            "A square counts the mines to its left and right. Beyond the edge there are none.",
            "Try a mine at each end of a row, and look at the opposite end too.",
            fields("*.", ".*", "*.*", "*..", "..*"),
            [
                overlooking("to the left", 0, -1),
                overlooking("to the right", 0, 1),
                Mistake(
                    "only the first mine in each row is counted",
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
                overlooking("directly above", -1, 0),
                overlooking("directly below", 1, 0),
                Mistake(
                    "a repeated row copies the earlier row's hints, whatever is above and below it",
                    {
                        "(hint(rows, row,": "(hint(rows, rows.index(squares),",
                        "row, squares in enumerate(rows)": "squares in rows",
                    },
                ),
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
                overlooking("above and to the left", -1, -1),
                overlooking("above and to the right", -1, 1),
                overlooking("below and to the left", 1, -1),
                overlooking("below and to the right", 1, 1),
            ],
        ),
        Rule(
            "A field may be very wide or very tall, and its far squares count like the near ones.",
            "Try a row of twelve squares with a mine at its far end, and then such a column.",
            fields("...........*", ". . . . . . . . . . . *"),
            [
                Mistake(
                    "a wide field's mines count only in as many columns as it has rows",
                    {SIZE: "len(rows), min(len(rows), len(rows[0]))"},
                ),
                Mistake(
                    "a tall field's mines count only in as many rows as it has columns",
                    {SIZE: "min(len(rows), len(rows[0])), len(rows[0])"},
                ),
                Mistake(
                    "a mine beyond the tenth column is not counted",
                    {SIZE: "len(rows), len(rows[0][:10])"},
                ),
                Mistake(
                    "a mine beyond the tenth row is not counted",
                    {SIZE: "len(rows[:10]), len(rows[0])"},
                ),
            ],
        ),
        Rule(
            "The result is a new list, and the list that was passed in stays as it was.",
            "Keep the field in a variable, and look at it again after the call.",
            fields("*. .*"),
            [
                Mistake(
                    "the hints are written into the list that was passed in",
                    {
                        BODY: "    rows[:] = [\n",
                        "(rows)\n    ]\n": "(rows)\n    ]\n    return rows\n",
                    },
                )
            ],
        ),
    ],
)
