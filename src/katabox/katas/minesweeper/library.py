"""Each row becomes one integer with a hexadecimal digit per square, 1 for a mine.

Adding such rows adds all their squares at once, and no count is large enough to carry.
"""

from collections.abc import Sequence

TO_DIGITS = str.maketrans("*.", "10")
TO_MINES = str.maketrans("f", "*")
WITHOUT_SQUARES = str.maketrans("", "", "*.")
MOST_SQUARES = 25_000_000
SQUARE = 4  # Bits in a hexadecimal digit.


def hints(rows: Sequence[str]) -> list[str]:
    """Replace each safe square by the number of mines around it.

    >>> hints(["*...", "..*.", "...."])
    ['*211', '12*1', '0111']
    """
    check_field(rows)
    if not any(rows):
        return list(rows)
    mines = [int(row.translate(TO_DIGITS), 16) for row in rows]
    above, below = [0, *mines[:-1]], [*mines[1:], 0]
    width = len(rows[0])
    return [hint_row(*three_rows, width) for three_rows in zip(above, mines, below, strict=True)]


def hint_row(above: int, mines: int, below: int, width: int) -> str:
    columns = above + mines + below
    counts = (columns << SQUARE) + columns + (columns >> SQUARE)
    digits = f"{counts | mines * 0xF:0{width}x}"  # No count reaches f, so f marks a mine.
    return digits[-width:].translate(TO_MINES)


def check_size(squares: int) -> None:
    if squares > MOST_SQUARES:
        raise ValueError(f"{squares:,} squares are too many: the limit is {MOST_SQUARES:,}")


def check_field(rows: Sequence[str]) -> None:
    check_size(sum(map(len, rows)))
    for number, row in enumerate(rows, start=1):
        if strays := row.translate(WITHOUT_SQUARES):
            column = row.index(strays[0]) + 1
            raise ValueError(f"row {number}, column {column}: {strays[0]!r} is neither * nor .")
        if len(row) != len(rows[0]):
            column = min(len(row), len(rows[0])) + 1
            raise ValueError(
                f"row {number}, column {column}: rows must be equally long, "
                f"but this one has length {len(row)} and the first {len(rows[0])}"
            )
