import click

from katabox.console.arguments import file_option, input_lines, json_option, kata_command
from katabox.console.terminal import harmless, print_json

from .library import dialled, find_conflict
from .phone_books import read_book, read_entry


@kata_command("phone_numbers")
@click.argument("entries", nargs=-1)
@file_option
@json_option
def command(entries: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Say whether no number begins another. An entry is a number, with or without a name."""
    lines = input_lines(path, entries, "the numbers")
    book = [read_entry(entry) for entry in entries] if entries else read_book(lines)
    conflict = find_conflict(number for _, number in book)
    if as_json:
        print_json(conflict is None)
        return
    print(conflict is None)
    if conflict:
        shorter, longer = (take_entry(book, number) for number in conflict)
        is_same = dialled(conflict[0]) == dialled(conflict[1])
        print(harmless(f"{shorter} is {'the same as' if is_same else 'a prefix of'} {longer}"))


def take_entry(book: list[tuple[str, str]], wanted: str) -> str:
    name, number = book.pop([number for _, number in book].index(wanted))
    return f"{number} ({name})" if name else number
