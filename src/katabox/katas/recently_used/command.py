import click

from katabox.console.arguments import (
    file_option,
    input_lines,
    json_option,
    kata_command,
    read_integer,
)
from katabox.console.terminal import print_json

from .library import RecentlyUsedList


@kata_command("recently_used")
@click.argument("items", nargs=-1)
@click.option("--capacity", metavar="N", help="Keep at most this many.")
@file_option
@json_option
def command(items: tuple[str, ...], capacity: str | None, path: str | None, as_json: bool) -> None:
    """Add the items in turn, then list them newest first."""
    recent = RecentlyUsedList(None if capacity is None else read_integer(capacity))
    for _, item in input_lines(path, items, "the items"):
        recent.add(item)
    if as_json:
        print_json(list(recent))
    elif recent:
        print("\n".join(recent))
