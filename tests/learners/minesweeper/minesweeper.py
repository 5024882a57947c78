from collections import Counter
from itertools import product


def find_mines(field):
    return {(x, y) for y, row in enumerate(field) for x, cell in enumerate(row) if cell == "*"}


def hints(field):
    near = Counter(
        (x + dx, y + dy) for x, y in find_mines(field) for dx, dy in product((-1, 0, 1), repeat=2)
    )
    return [
        "".join("*" if cell == "*" else str(near[x, y]) for x, cell in enumerate(row))
        for y, row in enumerate(field)
    ]


def show(field):
    print(*hints(field), sep="\n")
