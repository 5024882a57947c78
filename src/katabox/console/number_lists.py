"""Reading lists of integers as people write them, without ever guessing what a comma means."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from katabox.console.arguments import GROUPED_INTEGER, INTEGER, MOST_DIGITS, quoted, read_integer
from katabox.console.terminal import note
from katabox.errors import InputError
from katabox.files.text import Source, stream_text

MOST_HEADERS = 20
LONGEST_PIECE = 1 << 16
ITEM = re.compile(r"[\[\]]|[^\s;\[\]]+")
FIELD = re.compile(r"[^\s;,\[\]]+")
WITHOUT_BARE_NUMBERS = str.maketrans("", "", "-0123456789\n")
COLUMN_GAP = re.compile(r"[,;\t]| {2,}")
TABLE = "this looks like a table of several columns: keep one, or remove the header"
DECIMAL_COMMA = re.compile(rf"{INTEGER.pattern},[0-9]+")
ZERO_FRACTION = re.compile(r"(?<=[0-9])\.0+$")  # Spreadsheets write 6 as 6.0.
DOTTED_THOUSAND = re.compile(r"\D?[1-9][0-9]{0,2}\.000")
NEAR_NUMBER = re.compile(r"\W*\d.*|(?=.*\d)[\W\dlIOo]+")
MISSING_VALUE = re.compile(r"\W*(nan|inf|infinity|n/?a|null|none)\W*|#[A-Z/0]+[!?]", re.IGNORECASE)
SPACE_GROUPED = re.compile(r"\d[\xa0\u2009\u202f]\d{3}\b|\b[1-9]\d{0,2} 0\d\d\b")


def integers_in_arguments(values: Sequence[str]) -> list[int]:
    reader = NumberReader(is_file=False)
    numbers = reader.read_line(" ".join(values))
    reader.finish()
    return numbers


def integers_in_file(source: Source) -> Iterator[int]:
    """Stream the numbers of a file of any size."""
    return chain.from_iterable(NumberReader(is_file=True).read(pieces(stream_text(source))))


def pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Cut the text after whole lines, or within a very long line after a separator."""
    rest = ""
    for block in blocks:
        rest += block
        cut = rest.rfind("\n") + 1
        if not cut and len(rest) > LONGEST_PIECE:
            cut = max(map(rest.rfind, " \t;")) + 1 or rest.rfind(",") + 1 or len(rest)
        if cut:
            yield rest[:cut]
            rest = rest[cut:]
    yield rest


def shape(line: str) -> list[bool]:
    """Say which of a line's fields are numbers."""
    return [bool(INTEGER.fullmatch(whole(field))) for field in FIELD.findall(line)]


def whole(text: str) -> str:
    return ZERO_FRACTION.sub("", text) if "." in text else text


def read_field(text: str) -> int:
    if "." not in text:
        return read_integer(text)
    if DOTTED_THOUSAND.fullmatch(text):
        either = f"{whole(text)} or {text.replace('.', '')}"
        raise InputError(f"{quoted(text)} is ambiguous: write {either}")
    return read_integer(whole(text) if INTEGER.fullmatch(whole(text)) else text)


class NumberReader:
    def __init__(self, *, is_file: bool) -> None:
        self.is_file = is_file
        self.line, self.columns_read = 1, 0
        self.headers: list[str] = []
        self.has_numbers = self.in_brackets = self.commas_separate = False
        self.width = 0  # Of the last line of numbers.
        self.decimal_comma: InputError | None = None
        self.widths: Counter[int] = Counter()  # How many lines hold so many numbers.

    def read(self, pieces: Iterable[str]) -> Iterator[list[int]]:
        for piece in pieces:
            yield self.read_bare_lines(piece) or self.read_lines(piece)
        self.finish()

    def read_bare_lines(self, piece: str) -> list[int]:
        """Read the usual case, one plain number a line, in bulk; otherwise read nothing."""
        if not (self.has_numbers and piece.endswith("\n")) or piece.translate(WITHOUT_BARE_NUMBERS):
            return []
        items = piece.split()
        if not items or max(map(len, items)) > MOST_DIGITS:
            return []
        try:
            numbers = list(map(int, items))
        except ValueError:
            return []
        self.line, self.columns_read = self.line + piece.count("\n"), 0
        self.widths[1] += len(numbers)
        return numbers

    def read_lines(self, piece: str) -> list[int]:
        *whole_lines, unfinished = piece.split("\n")
        numbers = []
        for text in whole_lines:
            numbers += self.read_line(text)
            self.line, self.columns_read = self.line + 1, 0
        numbers += self.read_line(unfinished)
        self.columns_read += len(unfinished)
        return numbers

    def read_line(self, text: str) -> list[int]:
        if self.is_file and not self.has_numbers and self.skips_as_header(text):
            return []
        if not self.in_brackets and "[" not in text and (spaced := SPACE_GROUPED.search(text)):
            raise self.refusal(
                spaced.start(),
                f"{quoted(spaced[0])} may be one number or two: remove the space, or use [...]",
            )
        numbers = [number for item in ITEM.finditer(text) for number in self.read_item(item)]
        if numbers and not self.in_brackets and "]" not in text:
            if self.headers:
                self.refuse_a_table(text, len(numbers))
            if not self.columns_read:  # Else this is only a later piece of a long line.
                self.widths[len(numbers)] += 1
        self.has_numbers |= bool(numbers)
        return numbers

    def skips_as_header(self, text: str) -> bool:
        fields = FIELD.findall(text)
        numbers = sum(shape(text))
        if not fields or NEAR_NUMBER.fullmatch(fields[0]) or 2 * numbers > len(fields):
            return False
        if len(fields) == 1 and MISSING_VALUE.fullmatch(fields[0]):
            return False
        if numbers and self.headers and shape(self.headers[-1]) == shape(text):
            raise self.refusal(
                0, "this has a word among the numbers, like a table: keep one column"
            )
        if len(self.headers) == MOST_HEADERS:
            raise self.refusal(0, f"there is still no number after {MOST_HEADERS} lines of text")
        self.headers.append(text)
        note(f"note: skipped line {self.line} as a header: {quoted(text.strip())}")
        return True

    def refuse_a_table(self, text: str, width: int) -> None:
        """A table has as many cells as its header has names, or the same width line after line."""
        header = self.headers[-1].strip()
        names = [name for name in COLUMN_GAP.split(header) if name.strip()]
        fits_header = len(COLUMN_GAP.split(text.strip())) == len(names) > 1
        first_widths = (len(names), len(header.split()))
        if fits_header or (width > 1 and width in ([self.width] if self.width else first_widths)):
            raise self.refusal(0, TABLE)
        self.width = width

    def read_item(self, found: re.Match[str]) -> list[int]:
        if found[0] in "[]":
            if self.in_brackets == (found[0] == "["):
                raise self.refusal(found.start(), f"unexpected {found[0]}")
            self.in_brackets = not self.in_brackets
            return []
        if "," in found[0] and not self.in_brackets:
            self.check_commas(found[0].strip(',"'), found.start())
        numbers = []
        for field in FIELD.finditer(found.string, *found.span()):
            try:
                numbers.append(read_field(field[0].strip('"')))
            except ValueError as error:
                raise self.refusal(field.start(), str(error)) from None
        return numbers

    def check_commas(self, item: str, column: int) -> None:
        listed = item.replace(",", ", ")
        continues_a_long_list = self.columns_read and not column
        if GROUPED_INTEGER.fullmatch(whole(item)) and not continues_a_long_list:
            joined = item.replace(",", "")
            raise self.refusal(
                column, f"{quoted(item)} is ambiguous: write {joined} for one number, or {listed}"
            )
        if not DECIMAL_COMMA.fullmatch(item):
            self.commas_separate |= "," in item
        elif self.is_file and self.decimal_comma is None:
            self.decimal_comma = self.refusal(
                column,
                f"{quoted(item)} may be the decimal {item.replace(',', '.')}, but only whole "
                f"numbers are read: round it, or write {listed} for two numbers",
            )

    def finish(self) -> None:
        if self.in_brackets:
            raise InputError("the list opens with [ but has no closing ]")
        if self.decimal_comma and not self.commas_separate:
            raise self.decimal_comma
        for width, lines in self.widths.most_common(1):
            if width > 1 and lines > 1:
                note(
                    f"note: this looks like a table of {width} columns, and all of them were read "
                    "as one list. To leave a column out, remove it from the file"
                )

    def refusal(self, column: int, cause: str) -> InputError:
        place = f"line {self.line}, column {self.columns_read + column + 1}: "
        return InputError(place + cause if self.is_file else cause)
