import click

from katabox.console.arguments import json_option, kata_command, read_integer
from katabox.console.terminal import print_json

from .library import cinema_price


@kata_command("cinema_price")
@click.argument("age")
@json_option
def command(age: str, as_json: bool) -> None:
    """Print the price of a seat at this AGE."""
    price = cinema_price(read_integer(age))
    if as_json:
        print_json(price)
    else:
        print(f"Price: {price}" if price else "Free")
