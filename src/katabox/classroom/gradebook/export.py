"""One gradebook export, from its bytes to the bytes that go back to the platform."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from katabox.errors import InputError

from .columns import choose_column, decimal_mark, points_of, written
from .matching import Matching, Person, Roster, Row
from .names import natural
from .platforms import LOGINS
from .recognising import NO_HEADER, Reading, recognise
from .sheet import Column, number
from .table import Record

MOST_BYTES = 20_000_000
FORMULA_STARTS = ("=", "+", "-", "@")


class Filled(NamedTuple):
    content: bytes
    notes: list[str]


class Export:
    def __init__(self, reading: Reading, column: Column, points: Decimal) -> None:
        self._reading, self._column = reading, column
        self._logins = reading.sheet.columns(*LOGINS)
        self._records = {self._row(record): record for record in reading.layout.students}
        self.platform = reading.layout.platform
        self.column = reading.sheet.header[column.index] or column.title
        self.points = points
        self.rows = list(self._records)

    def _row(self, record: Record) -> Row:
        layout = self._reading.layout
        own_id = "" if layout.id is None else record[layout.id]
        # Brightspace puts # before an id, to keep its zeros.
        logins = tuple(filter(None, (record[each].removeprefix("#") for each in self._logins)))
        parts = [record[column] for column in layout.names]
        name = natural(parts[0]) if len(parts) == 1 else " ".join(" ".join(parts).split())
        name = name or own_id or next(iter(logins), f"line {record.line}")
        return Row(name, record.line, own_id.removeprefix(layout.id_prefix), logins)

    def match(self, people: Sequence[Person]) -> Matching:
        return Roster(self.rows, self.platform).match(people)

    def filled(self, percents: Mapping[Row, float]) -> Filled:
        """Return the file with these students' grades. Every other cell stays as it was."""
        mark, index = decimal_mark(self._reading, self._column), self._column.index
        texts, notes = self._added_cells(), self._points_notes()
        for row, percent in percents.items():
            record = self._records[row]
            grade, before = written(Decimal(str(percent)) * self.points / 100, mark), record[index]
            if number(before) == number(grade):
                continue
            texts[record] = grade
            if before not in ("", "-"):
                notes.append(f"{row.name}: {grade} replaces {before!r} in the gradebook.")
            if record in self._reading.layout.locked:
                notes.append(f"{row.name}: {self.platform} says that this grade cannot be changed.")
        return Filled(self._reading.table.with_column(index, texts), notes)

    def _added_cells(self) -> dict[Record, str]:
        sheet, title = self._reading.sheet, self._column.title
        if self._column.index < len(sheet.headings):
            return {}
        cells = dict.fromkeys(sheet.below, "")
        if sheet.header is not NO_HEADER:
            cells[sheet.header] = f"'{title}" if title.startswith(FORMULA_STARTS) else title
        return cells

    def _points_notes(self) -> list[str]:
        own = number(self._column.points)
        if self._reading.layout.adds_a_column or own in (None, self.points):
            return []
        return [f"The grades are out of {written(self.points)}, but the gradebook says {own}."]


def read_gradebook(
    content: bytes,
    name: str,
    *,
    column: str | None = None,
    points: float | None = None,
    title: str = "",
) -> Export:
    """Read an export. With no column given, take its only one, or the one with this title."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over a gradebook's limit of {MOST_BYTES // 1_000_000} MB")
    reading = recognise(content, name)
    chosen = choose_column(reading, (column or "").strip(), title, name)
    return Export(reading, chosen, points_of(chosen, points, name))
