"""The teacher's own word on each student, and `marks.csv`, which holds it.

The file is the teacher's: rows are added to it, and nothing that was typed is ever changed.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from katabox.errors import InputError
from katabox.files.text import NOT_TEXT
from katabox.messages import Message, say

from .gradebook.platforms import Sheet, used
from .gradebook.table import Record, Table, as_cell_text, from_cell_text, tables_in

TOTAL = re.compile(r"([0-9]{1,3}(?:[.,][0-9]*)?|[.,][0-9]+)\s*%?")


class Mark(NamedTuple):
    """One row, as it was typed."""

    student: str
    gradebook_row: str = ""
    total: str = ""
    comment: str = ""

    @property
    def is_blank(self) -> bool:
        return not "".join(self[1:]).strip()

    @property
    def has_a_say(self) -> bool:
        """Whether it has a total or a comment, and not only a row."""
        return bool((self.total + self.comment).strip())

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.gradebook_row.split(";"))))

    @property
    def percent(self) -> float | None:
        """None if the total is empty, or has a `fault`."""
        found = TOTAL.fullmatch(self.total.strip())
        percent = float(found[1].replace(",", ".")) if found else None
        return round(percent, 2) if percent is not None and percent <= 100 else None

    @property
    def fault(self) -> Message | None:
        if not self.total.strip() or self.percent is not None:
            return None
        text = "Your total for {student}, {total!r}, is not a number from 0 to 100."
        return say(text, student=self.student, total=self.total)


NO_MARKS = ",".join(Mark._fields).encode("utf-8-sig") + b"\r\n"  # Excel needs the byte-order mark.


class MarksFile:
    def __init__(self, content: bytes = NO_MARKS, name: str = "marks.csv") -> None:
        if content.startswith(tuple(NOT_TEXT)):
            raise InputError(f"{name} is a workbook or another document: save it as CSV")
        self.name = name
        self.table, self.sheet = headed_table(content if content.strip() else NO_MARKS, name)
        self.columns = [self.sheet.columns(heading)[0] for heading in Mark._fields]
        self.check_columns()

    def check_columns(self) -> None:
        name, separator = self.name, self.table.separator
        last_heading = self.sheet.header.saved[-1]
        has_two_separators = separator == "," and last_heading.rstrip(";\t") != last_heading
        for record in self.sheet.below:
            if has_two_separators or (not record.saved[1:] and record[0].count(separator) > 2):
                raise InputError(
                    f"{name} was opened with all its cells in one column, so what you typed is "
                    "not under its heading. Use the spreadsheet's Text to Columns, and save it"
                )
            # An unquoted 87,5 would otherwise be a total of 87 with the comment 5.
            if len(record.saved) > len(self.sheet.header.saved):
                raise InputError(
                    f"{name}, line {record.line}: there are more cells than headings. "
                    f"Put quotes around any cell that holds {separator!r}"
                )

    def mark_in(self, record: Record) -> Mark:
        cells = (from_cell_text(record[column]) for column in self.columns)
        return Mark(*(re.sub(r"\r\n?", "\n", cell) for cell in cells))

    @property
    def marks(self) -> list[Mark]:
        """Return what was typed. Two rows for one student may add to each other, but not differ."""
        records = defaultdict(list)
        for record in self.sheet.below:
            if not (mark := self.mark_in(record)).is_blank:
                records[mark.student].append(record)
        marks = []
        for student, own in records.items():
            lines = " and ".join(f"line {record.line}" for record in own)
            if not student:
                raise InputError(f"{self.name}, {lines}: the student's name is missing")
            cells = [set(each) - {""} for each in zip(*map(self.mark_in, own), strict=True)]
            for heading, typed in zip(Mark._fields, cells, strict=True):
                if len(typed) > 1:
                    raise InputError(f"{self.name}: {lines} differ in {student}'s {heading}")
            marks.append(Mark(*("".join(typed) for typed in cells)))
        return marks

    @property
    def students(self) -> list[str]:
        return [self.mark_in(record).student for record in self.sheet.below]

    def updated(self, marks: Sequence[Mark], new_names: Mapping[str, str]) -> bytes:
        """Return the file with these students renamed, and a row for each mark that had none."""
        table, width = self.table, len(self.sheet.header.saved)
        renamed = {
            record: as_cell_text(new_names[student])
            for record, student in zip(self.sheet.below, self.students, strict=True)
            if new_names.get(student, student) != student
        }
        known = {new_names.get(student, student) for student in self.students}
        added = []
        for mark in (mark for mark in marks if mark.student not in known):
            cells = dict(zip(self.columns, map(as_cell_text, mark), strict=True))
            added.append([cells.get(column, "") for column in range(width)])
        new_text = "".join([*renamed.values(), *(cell for cells in added for cell in cells)])
        if not new_text.isascii() and not table.prelude.startswith("\ufeff"):
            table = table.in_utf8()
        return table.with_cells({self.columns[0]: renamed}, added)


def headed_table(content: bytes, name: str) -> tuple[Table, Sheet]:
    for table in tables_in(content, name):
        rows = used(table)
        for place, header in enumerate(rows):
            sheet = Sheet(header, rows[place + 1 :])
            if all(len(sheet.columns(heading)) == 1 for heading in Mark._fields):
                return table, sheet
    raise InputError(f"{name} needs each of these headings once: {', '.join(Mark._fields)}")


def owner_of(typed: str, names: Mapping[str, str]) -> str | None:
    """Look a student up, also after a spreadsheet has made 7 of 007, or ? of a foreign letter."""
    if typed in names:
        return names[typed]

    def worn(name: str) -> bytes:
        return " ".join(name.casefold().split()).lstrip("0").encode("cp1252", "replace")

    was_cut = worn(typed).decode("cp1252") == " ".join(typed.casefold().split()).lstrip("0")
    owners = {key for name, key in names.items() if was_cut and worn(name) == worn(typed)}
    return owners.pop() if len(owners) == 1 else None
