"""Separated text that can be written back byte for byte, which the `csv` module cannot do.

Each cell keeps the exact text that it was saved as, and each record its own line end.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from katabox.errors import InputError
from katabox.files.text import NOT_TEXT, decode, text_of

MOST_BYTES = 20_000_000
SEPARATORS = (",", ";", "\t")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
LINE_END = re.compile(r"\r\n|\r|\n")
QUOTED = re.compile(r' *"([^"]*(?:""[^"]*)*)" *')
KEPT_AS_TEXT = re.compile(r'="(.*)"')  # How a spreadsheet is told to keep the zeros of 007.
# Where a spreadsheet could start a formula: also after a `;` or a tab, at which it may split.
CELL_START, FORMULA = r"(^|[;\t\r\n])", r"(?=(?:['\"]|[^\S\t\r\n])*[-=+@])"
EDGES = " \t\r\n\xa0\ufeff\u200b\x1a"


def as_cell_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run."""
    return re.sub(CELL_START + FORMULA, r"\1'", text)


def from_cell_text(cell: str) -> str:
    return re.sub(f"{CELL_START}'{FORMULA}", r"\1", cell)


@dataclass(frozen=True)
class Record:
    line: int
    saved: tuple[str, ...]
    end: str

    def __getitem__(self, column: int) -> str:
        """Return what a cell says. A record that stops short has empty cells there."""
        text = self.saved[column] if column < len(self.saved) else ""
        if quoted := QUOTED.fullmatch(text):
            text = quoted[1].replace('""', '"')
        if protected := KEPT_AS_TEXT.fullmatch(text):
            text = protected[1]
        return text.strip(EDGES)

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.saved))]

    def with_cell(self, column: int, text: str, separator: str) -> "Record":
        """Return it with one cell replaced, and quoted as it or its neighbours were."""
        models = self.saved[column : column + 1] or self.saved
        if (models and all(map(QUOTED.fullmatch, models))) or set(text) & set(f'{separator}"\r\n'):
            text = '"' + text.replace('"', '""') + '"'
        padding = [""] * (column - len(self.saved))
        return replace(
            self, saved=(*self.saved[:column], *padding, text, *self.saved[column + 1 :])
        )


@dataclass(frozen=True)
class Table:
    encoding: str
    prelude: str  # A byte-order mark, and Excel's `sep=` line.
    separator: str
    records: tuple[Record, ...]

    def with_cells(
        self, columns: Mapping[int, Mapping[Record, str]], added: Sequence[Sequence[str]] = ()
    ) -> bytes:
        """Return the file, with these records' cells in these columns replaced, and rows added."""
        parts, line_end = [self.prelude], self.records[0].end if self.records else ""
        for record in self.records:
            cells = {column: texts[record] for column, texts in columns.items() if record in texts}
            parts += [self.line_of(record, cells), record.end]
        for row in added:
            parts[-1] = parts[-1] or line_end or "\r\n"
            parts += [self.line_of(Record(0, (), ""), dict(enumerate(row))), line_end or "\r\n"]
        return "".join(parts).encode(self.encoding)

    def line_of(self, record: Record, cells: Mapping[int, str]) -> str:
        for column, text in cells.items():
            record = record.with_cell(column, self.writable(text), self.separator)
        return self.separator.join(record.saved)

    def in_utf8(self) -> "Table":
        return replace(self, encoding="utf_8", prelude="\ufeff" + self.prelude.lstrip("\ufeff"))

    def writable(self, text: str) -> str:
        return text.encode(self.encoding, "replace").decode(self.encoding)


def tables_in(content: bytes, name: str) -> list[Table]:
    """Return the file as read with each separator that it could have."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over a table's limit of {MOST_BYTES // 1_000_000} MB")
    if content.startswith(tuple(NOT_TEXT)):
        raise InputError(f"{name} is a workbook or another document: export or save it as CSV")
    text_of(content, name)  # It refuses what is not text, and says why.
    text, encoding, mark = decode(content)
    declared = SEPARATOR_LINE.match(text)
    first_line = declared[0] if declared else ""
    tables, faults = [], []
    for separator in [declared[1]] if declared else SEPARATORS:
        try:
            found = tuple(records(text[len(first_line) :], separator, 2 if declared else 1))
            tables.append(Table(encoding, mark + first_line, separator, found))
        except UnclosedQuoteError as fault:
            faults.append(fault.args)
    if not tables:
        line = max(faults)[0]  # The right separator gets furthest.
        raise InputError(
            f"{name}, line {line}: a quoted cell is not closed. Close it, or export again"
        )
    return tables


class UnclosedQuoteError(Exception):
    """With this separator, the quotes of the given line do not pair up."""


def records(text: str, separator: str, line: int) -> Iterator[Record]:
    between = re.escape(separator)
    cell = re.compile(
        rf'(?P<cell> *"[^"]*(?:""[^"]*)*" *|(?! *")[^{between}\r\n]*)'
        rf"(?:{between}|(?P<end>\r\n|\r|\n|\Z))"
    )
    position = 0
    while position < len(text):
        start, saved, end = position, [], None
        while end is None:
            if not (found := cell.match(text, position)):
                raise UnclosedQuoteError(line)
            saved.append(found["cell"])
            position, end = found.end(), found["end"]
        yield Record(line, tuple(saved), end)
        line += len(LINE_END.findall(text, start, position))
