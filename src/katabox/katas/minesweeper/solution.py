MINE = "*"
STEPS_TO_NEIGHBOURS = [
    (-1, -1), (-1, 0), (-1, 1),
    ( 0, -1),          ( 0, 1),
    ( 1, -1), ( 1, 0), ( 1, 1),
]  # fmt: skip


def hints(rows: list[str]) -> list[str]:
    """Return the field with each safe square replaced by the number of mines around it.

    >>> hints(["*...", "..*.", "...."])
    ['*211', '12*1', '0111']
    """
    return [
        "".join(hint(rows, row, column) for column in range(len(squares)))
        for row, squares in enumerate(rows)
    ]


def hint(rows: list[str], row: int, column: int) -> str:
    """Return what one square shows."""
    if rows[row][column] == MINE:
        return MINE
    mines = sum(is_mine(rows, row + down, column + right) for down, right in STEPS_TO_NEIGHBOURS)
    return str(mines)


def is_mine(rows: list[str], row: int, column: int) -> bool:
    """Return whether there is a mine at this place, which may be beyond the edge."""
    height, width = len(rows), len(rows[0])
    # Python reads index -1 as "the last one", so the lower limits matter as much as the upper.
    is_in_the_field = 0 <= row < height and 0 <= column < width
    return is_in_the_field and rows[row][column] == MINE
