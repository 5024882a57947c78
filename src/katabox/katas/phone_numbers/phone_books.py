"""Reading phone books as people keep them, for `kata run`. This is no part of the kata's answer."""

import re
from itertools import takewhile

from katabox.console.arguments import at, quoted
from katabox.console.terminal import note
from katabox.errors import InputError

from .library import DIALLABLE, PUNCTUATION, dialled

Line = tuple[str, str]  # Where it is, and its text.
Entry = tuple[str, str]  # A name, which may be empty, and a number.

MOST_TITLES = 10
SEPARATORS = ",;\t"
CELL = r' *=?"((?:[^"]|"")*)" *(?:[{0}]|$)|([^{0}]*)(?:[{0}]|$)'
COUNT = re.compile(r"[1-9][0-9]{0,8}")
DECIMAL = re.compile(r"[0-9]+\.0")  # More zeros may be a real number, such as 555.0000.
PHONE_HEADING = re.compile(r"\b((tele|cell)?phone|t[eé]l([eé](ph|f)|\b)|mobil|cell\b|handy)", re.I)
NOT_A_PHONE_HEADING = re.compile(r"[0-9]{2}|^no\b|\b(type|label)\b", re.I)
NUMBER_HEADING = re.compile(r"(name +|contact ?)?(numbers?|nummer|n[uú]m[eé]ro)", re.I)
NAME_HEADING = re.compile(r"(\w+ )?(sur)?names?", re.I)
NAME_THEN_NUMBER = re.compile(
    r"(.*?[^\W\d_]\S*?)(?:\s*[:=]|\s+[-\u2013]\s|\s)\s*([+(\[]*\d[\W\d]*)"
)
NUMBER_THEN_NAME = re.compile(r"([+(\[]*\d(?:[\W\d]*\d)?)[-\u2013:=]?\s[-\u2013:=\s]*(\D+)")
LONGEST_NAMED_ENTRY = 200


def read_book(lines: list[Line]) -> list[Entry]:
    lines = [(place, text) for place, text in lines if text.strip(',;\t "')]
    if not (above := header_rows(lines)):
        return [at(place, read_entry, text) for place, text in without_count(lines)]
    for place, text in lines[:above]:
        note(f"note: {place}skipped as a header: {quoted(text)}")
    columns = Columns(lines[above - 1][1])
    if len(columns.phones) > 1:
        note(f"note: the numbers of {len(columns.phones)} columns are read as one list")
    return [entry for place, text in lines[above:] for entry in at(place, columns.read, text)]


def header_rows(lines: list[Line]) -> int:
    """Count a line of column names and any titles above it. Other text is a bad entry."""
    rows = (cells_of(text) for _, text in lines[: MOST_TITLES + 1])
    headers = [
        (len(list(filter(None, cells))), count)
        for count, cells in enumerate(takewhile(lambda row: not any(map(is_number, row)), rows), 1)
        if phone_columns(cells) or "name" in map(str.lower, cells)
    ]
    return max(headers)[1] if headers else 0


def phone_columns(headings: list[str]) -> list[int]:
    plain = [heading.replace("_", " ") for heading in headings]
    return [
        column
        for column, heading in enumerate(plain)
        if PHONE_HEADING.search(heading) and not NOT_A_PHONE_HEADING.search(heading)
    ] or [column for column, heading in enumerate(plain) if NUMBER_HEADING.fullmatch(heading)]


class Columns:
    """With a header, numbers come from the columns that it names, whatever the others hold."""

    def __init__(self, header: str) -> None:
        self.separator = max(SEPARATORS, key=header.count)
        headings = cells_of(header, self.separator)
        self.width = len(headings)
        self.phones = phone_columns(headings)
        self.names = [
            column for column, each in enumerate(headings) if NAME_HEADING.fullmatch(each)
        ]

    def read(self, line: str) -> list[Entry]:
        cells = cells_of(line, self.separator)
        is_overfull = any(cells[self.width :])
        has_strayed = self.width == 2 and (is_overfull or len(cells) == 1)
        if not self.phones or self.width == 1 or has_strayed:
            return [read_entry(line)]
        if is_overfull:
            raise InputError(
                f"{quoted(line)} has more cells than the header: quote any with commas"
            )
        cells += [""] * self.width
        numbers = [cells[column] for column in self.phones if cells[column]]
        if not numbers:
            raise InputError(f"{quoted(line)} has no phone number")
        for number in numbers:
            check_number(number)
        others = [cell for cell in cells if cell and not is_number(cell)]
        names = [cells[column] for column in self.names] or others[:1]
        return [(" ".join(names).strip(), number) for number in numbers]


def without_count(lines: list[Line]) -> list[Line]:
    """Skip the classic first line, a count of the entries, and above it a count of the lists."""
    if not (first := count_at(lines, 0)):
        return lines
    if first == len(lines) - 1:
        skipped = 1
    elif not holds_counted_lists(lines, first):
        if first < 100 and not any(0 < count_at(lines, row) < 100 for row in range(1, len(lines))):
            note(f"note: {lines[0][0]}read as a phone number: a count would be {len(lines) - 1}")
        return lines
    elif first == 1:
        skipped = 2
    else:
        raise InputError(f"this holds {first} lists, each under its count: give one at a time")
    for place, text in lines[:skipped]:
        note(f"note: {place}skipped {quoted(text)} as a count, not a phone number")
    return lines[skipped:]


def count_at(lines: list[Line], row: int) -> int:
    text = lines[row][1].strip(',;\t "') if row < len(lines) else ""
    return int(text) if COUNT.fullmatch(text) else 0


def holds_counted_lists(lines: list[Line], lists: int) -> bool:
    row = 1
    for _ in range(lists):
        if not (count := count_at(lines, row)):
            return False
        row += count + 1
    return row == len(lines)


def read_entry(line: str) -> Entry:
    """Read a line that no header explains: it must hold exactly one number."""
    if is_number(line) and "\t" not in line:
        check_number(line)
        return "", line
    cells = list(filter(None, cells_of(line))) or [line]
    if not any(map(is_number, cells)):
        cells = [part for cell in cells for part in name_and_number(cell)]
    numbers = [cell for cell in cells if is_number(cell) or is_mostly_digits(cell)]
    for number in numbers or cells[-1:]:
        check_number(number)
    if len(numbers) > 1:
        raise InputError(
            f"{quoted(line)} may hold two numbers: write one entry as name, number, "
            "or add a header with Phone over the right column"
        )
    place = cells.index(numbers[0])
    names = cells[:place] or cells[1:2]
    return ", ".join(names), numbers[0]


def name_and_number(cell: str) -> list[str]:
    """Part `Bob 91 12` or `91 12 Bob`, but not a typo (`91 1O 54`) or letters to dial."""
    if len(cell) > LONGEST_NAMED_ENTRY:
        return [cell]
    name, gap, number = cell.partition("  ")
    if gap and is_number(number) and name[0].isalpha():  # In columns, as `Room 101   555`.
        return [name, number.strip()]
    if found := NAME_THEN_NUMBER.fullmatch(cell):
        if not any(word[0].isdigit() or is_mostly_digits(word) for word in found[1].split()):
            return list(found.groups())
    elif (
        (found := NUMBER_THEN_NAME.fullmatch(cell)) and len(found[2]) > 1 and not found[2].isupper()
    ):
        return list(found.groups())
    return [cell]


def cells_of(line: str, separators: str = SEPARATORS) -> list[str]:
    found = re.findall(CELL.format(separators), line)
    cells = [(inside.replace('""', '"') or bare).strip() for inside, bare in found]
    return cells if line.endswith(tuple(separators)) else cells[:-1]


def check_number(number: str) -> None:
    dialled(number)
    if DECIMAL.fullmatch(number):
        raise InputError(
            f"{quoted(number)} looks like a spreadsheet's decimal, which may also have lost a "
            "leading 0: format the column as text, or write the number without the dot"
        )


def is_number(cell: str) -> bool:
    return bool(DIALLABLE.fullmatch(PUNCTUATION.sub("", cell)))


def is_mostly_digits(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))
