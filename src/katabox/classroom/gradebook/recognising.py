"""Finding a file's separator, its row of headings and its platform."""

from collections.abc import Iterator
from typing import NamedTuple

from katabox.errors import InputError

from .names import looks_like_a_name
from .platforms import PLATFORMS, class_list
from .sheet import Layout, Sheet
from .table import Record, Table, readings

MOST_TITLE_ROWS = 10
NO_HEADER = Record(0, (), "")


class Reading(NamedTuple):
    table: Table
    sheet: Sheet
    layout: Layout

    @property
    def width(self) -> int:
        return len(self.sheet.header.saved or self.sheet.below[0].saved)

    def overfull(self) -> list[Record]:
        return [row for row in self.layout.students if any(row.cells[self.width :])]

    def likelihood(self) -> tuple[bool, int, bool]:
        """With the wrong separator, or a title taken for the headings, there are fewer headings."""
        headings = list(filter(None, self.sheet.headings))
        return not self.layout.adds_a_column, len(headings), not self.overfull()


def recognise(content: bytes, name: str) -> Reading:
    tables = readings(content, name)
    found = [reading for table in tables for reading in headed(table)]
    if not (found := found or [reading for table in tables for reading in unheaded(table)]):
        raise InputError(
            f"{name} has no column of students' names: give the platform's export, or a table "
            "with the heading Name, or First name and Last name"
        )
    best = max(found, key=Reading.likelihood)
    if rows := best.overfull():
        raise InputError(
            f"{name}, line {rows[0].line}: there are more cells than headings, so they may be in "
            f"the wrong columns. Put quotes around any cell that holds {best.table.separator!r}"
        )
    if not best.layout.students:
        raise InputError(f"{name} lists no students")
    return best


def used(table: Table) -> list[Record]:
    return [record for record in table.records if any(record.cells)]


def headed(table: Table) -> Iterator[Reading]:
    rows = used(table)
    for place, header in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        sheet = Sheet(header, rows[place + 1 :])
        if layout := next(filter(None, (platform(sheet) for platform in PLATFORMS)), None):
            yield Reading(table, sheet, layout)
            if not layout.adds_a_column:
                return


def unheaded(table: Table) -> Iterator[Reading]:
    """Take the one column that holds only names, under an unknown heading or none."""
    if not (rows := used(table)):
        return
    columns = [
        column
        for column in range(len(rows[0].saved))
        if all(looks_like_a_name(row[column]) for row in rows[1:] or rows)
    ]
    if len(columns) == 1:
        is_a_student = looks_like_a_name(rows[0][columns[0]])
        sheet = Sheet(NO_HEADER, rows) if is_a_student else Sheet(rows[0], rows[1:])
        if layout := class_list(sheet, columns):
            yield Reading(table, sheet, layout)
