import click

from katabox.console.arguments import json_option, kata_command, read_integer
from katabox.console.terminal import print_json_list

from .solution import fizzbuzz


@kata_command("fizzbuzz")
@click.argument("last", default="100")
@json_option
def command(last: str, as_json: bool) -> None:
    """Count from 1 to 100, or to LAST."""
    if (stop := read_integer(last)) < 1:
        raise ValueError(f"cannot count up to {stop}: LAST must be at least 1")
    said = map(fizzbuzz, range(1, stop + 1))
    if as_json:
        print_json_list(said)
    else:
        for word in said:
            print(word)
