import click

from katabox.console.arguments import chosen_file, file_option, json_option, kata_command
from katabox.console.number_lists import integers_in_arguments, integers_in_file
from katabox.console.terminal import print_json

from .library import cheapest_sets, euros, price
from .solution import PERCENT_OFF, set_cents


@kata_command("potter")
@click.argument("titles", nargs=-1)
@file_option
@json_option
def command(titles: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Find the lowest price of a basket: a title from 1 to 5 for each copy."""
    source = chosen_file(path, titles, "the titles")
    basket = integers_in_arguments(titles) if source is None else list(integers_in_file(source))
    if as_json:
        print_json(float(price(basket)))
        return
    sets = cheapest_sets(basket)
    for books in sorted(sets, key=lambda books: (-len(books), sorted(books))):
        listed, size = " ".join(map(str, sorted(books))), len(books)
        print(f"{sets[books]} x [{listed}] at {euros(set_cents(size))} ({PERCENT_OFF[size]}% off)")
    print(f"Total: {price(basket)} EUR")
