import click

from katabox.console.arguments import json_option, kata_command, read_integer
from katabox.console.terminal import print_json

from .library import spell


@kata_command("number_names")
@click.argument("number")
@json_option
def command(number: str, as_json: bool) -> None:
    """Spell a whole number in English."""
    (print_json if as_json else print)(spell(read_integer(number)))
