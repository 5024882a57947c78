import re

import click

from katabox.console.arguments import file_option, input_lines, json_option, kata_command
from katabox.console.terminal import print_json

from .library import check_size, hints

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
    hinted = hints(field)
    if as_json:
        print_json(hinted)
    elif hinted:
        print("\n".join(hinted))


def check_stated_size(field: list[str], height: int, width: int) -> None:
    check_size(height * width)
    if len(field) != height:
        raise ValueError(f"the first line promises {height} row(s), but the field has {len(field)}")
    if field and len(field[0]) != width:
        raise ValueError(f"the first line promises {width} columns, but row 1 has {len(field[0])}")
