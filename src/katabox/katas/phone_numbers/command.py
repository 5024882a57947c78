import re
from itertools import takewhile

import click

from katabox.console.arguments import (
    at,
    file_option,
    input_lines,
    json_option,
    kata_command,
    quoted,
)
from katabox.console.terminal import harmless, note, print_json

from .solution import DIALLABLE, PUNCTUATION, dialled, find_conflict

FIELD = re.compile(r'\s*"([^"]*)"|([^,;\t]+)')
COLUMN_NAME = re.compile(r"((tele)?phone|tel|mobile)?[ _]?(numbers?)?", re.IGNORECASE)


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
    """Skip a line of column names and any title above it. Other text is a bad entry."""
    above = list(takewhile(lambda line: not any(map(is_number, fields_of(line[1]))), lines))
    is_header = [any(map(COLUMN_NAME.fullmatch, fields_of(line))) for _, line in above]
    count = is_header.index(True) + 1 if any(is_header) else 0
    for place, line in lines[:count]:
        note(f"note: {place}skipped as a header: {quoted(line)}")
    return lines[count:]


def fields_of(line: str) -> list[str]:
    fields = ("".join(parts).strip() for parts in FIELD.findall(line))
    return [field for field in fields if field]


def is_number(field: str) -> bool:
    return bool(DIALLABLE.fullmatch(PUNCTUATION.sub("", field)))


def read_entry(line: str) -> tuple[str, str]:
    *names, number = fields_of(line) or [line]
    dialled(number)
    if any(map(is_number, names)):
        raise ValueError(f"{quoted(line)} may hold two numbers: write one entry as name, number")
    return ", ".join(names), number


def take_entry(book: list[tuple[str, str]], wanted: str) -> str:
    name, number = book.pop([number for _, number in book].index(wanted))
    return f"{number} ({name})" if name else number
