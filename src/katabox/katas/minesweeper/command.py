import re

import click

from katabox.arguments import file_option, input_lines, json_option, kata_command
from katabox.terminal import print_json

from .solution import hints

MOST_SQUARES = 25_000_000
SIZE_LINE = re.compile(r"([0-9]{1,18})\s+([0-9]{1,18})")


@kata_command("minesweeper")
@click.argument("rows", nargs=-1)
@file_option
@json_option
def command(rows: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Count the mines around each square. A file may begin with a line of rows and columns."""
    field = [row for _, row in input_lines(path, rows, "the rows")]
    if field and (size := SIZE_LINE.fullmatch(field[0])):
        field = field[1:]
        check_stated_size(field, int(size[1]), int(size[2]))
    check_limit(sum(map(len, field)))
    hinted = hints(field)
    if as_json:
        print_json(hinted)
    elif hinted:
        print("\n".join(hinted))


def check_stated_size(field: list[str], height: int, width: int) -> None:
    check_limit(height * width)
    if len(field) != height:
        raise ValueError(f"the first line promises {height} rows, but there are {len(field)}")
    if field and len(field[0]) != width:
        raise ValueError(f"the first line promises {width} columns, but row 1 has {len(field[0])}")


def check_limit(squares: int) -> None:
    if squares > MOST_SQUARES:
        raise ValueError(f"{squares:,} squares are too many: the limit is {MOST_SQUARES:,}")
