import re

import click

from katabox.arguments import at, file_option, input_lines, json_option, kata_command, quoted
from katabox.terminal import harmless, note, print_json

from .solution import dialled, find_conflict

NAME_AND_NUMBER = re.compile(r"(.*)[,;\t]([^,;\t]*)", re.DOTALL)


@kata_command("phone_numbers")
@click.argument("entries", nargs=-1)
@file_option
@json_option
def command(entries: tuple[str, ...], path: str | None, as_json: bool) -> None:
    """Say whether no number begins another. An entry is a number, or a name, comma and number."""
    lines = input_lines(path, entries, "the numbers")
    if not entries:
        lines = without_headers([(place, line) for place, line in lines if line.strip(",;\t ")])
    book = [at(place, read_entry, line) for place, line in lines]
    conflict = find_conflict(number for _, number in book)
    if as_json:
        print_json(conflict is None)
        return
    print(conflict is None)
    if conflict:
        shorter, longer = (take_entry(book, number) for number in conflict)
        is_same = dialled(conflict[0]) == dialled(conflict[1])
        print(harmless(f"{shorter} is {'the same as' if is_same else 'a prefix of'} {longer}"))


def without_headers(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Skip a first line of column names. Anything less certain is reported as a bad entry."""
    if lines and re.fullmatch(
        r"\D*\b(phone|telephone|tel|numbers?|mobile)\b\D*", lines[0][1], re.I
    ):
        note(f"note: {lines[0][0]}skipped as a header: {quoted(lines[0][1])}")
        return lines[1:]
    return lines


def read_entry(line: str) -> tuple[str, str]:
    parts = NAME_AND_NUMBER.fullmatch(line.strip(",; \t"))
    name, number = (
        part.strip(' "') for part in (parts.groups() if parts else ("", line.strip(",;")))
    )
    if name and not re.search(r"[^\W\d]", re.split(r"[,;\t]", name)[-1]):
        raise ValueError(f"{quoted(line)} may hold two numbers: write one entry as name, number")
    dialled(number)
    return name, number


def take_entry(book: list[tuple[str, str]], wanted: str) -> str:
    name, number = book.pop([number for _, number in book].index(wanted))
    return f"{number} ({name})" if name else number
