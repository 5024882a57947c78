"""One gradebook export, from its bytes to the bytes that go back to the platform."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import count
from typing import NamedTuple

from katabox.actions import action
from katabox.classroom.people import natural
from katabox.classroom.scores import MOST_POINTS, check_points
from katabox.errors import InputError
from katabox.messages import say

from .matching import Person, RosterIndex, RosterMatch, RosterRow
from .platforms import LOGINS, NO_HEADER, Column, Gradebook, number, recognise
from .table import Record

ADDED_HEADING = "katabox"
MOST_LISTED = 12
FRACTION = re.compile(r"-?[0-9]+([.,])(?![0-9]{3}$)[0-9]+")
FORMULA_STARTS = ("=", "+", "-", "@")


class Filled(NamedTuple):
    content: bytes
    notes: list[str]


class Export:
    def __init__(self, gradebook: Gradebook, column: Column, points: Decimal) -> None:
        self._gradebook, self._column = gradebook, column
        self._logins = gradebook.sheet.columns(*LOGINS)
        self._records = {self._row(record): record for record in gradebook.layout.students}
        self.platform = gradebook.layout.platform
        self.column = gradebook.sheet.header[column.index] or column.title
        self.points = points
        self.rows = list(self._records)

    def _row(self, record: Record) -> RosterRow:
        layout = self._gradebook.layout
        own_id = "" if layout.id is None else record[layout.id]
        # Brightspace puts # before an id, to keep its zeros.
        logins = tuple(filter(None, (record[each].removeprefix("#") for each in self._logins)))
        parts = [record[column] for column in layout.names]
        name = natural(parts[0]) if len(parts) == 1 else " ".join(" ".join(parts).split())
        name = name or own_id or next(iter(logins), f"line {record.line}")
        return RosterRow(name, record.line, own_id.removeprefix(layout.id_prefix), logins)

    def match(self, people: Sequence[Person]) -> RosterMatch:
        return RosterIndex(self.rows, self.platform).match(people)

    def filled(self, percents: Mapping[RosterRow, float]) -> Filled:
        """Return the file with these students' grades. Every other cell stays as it was."""
        mark, index = decimal_mark(self._gradebook, self._column), self._column.index
        texts, notes = self._added_cells(), self._points_notes()
        for row, percent in percents.items():
            record = self._records[row]
            grade, before = written(Decimal(str(percent)) * self.points / 100, mark), record[index]
            if number(before) == number(grade):
                continue
            texts[record] = grade
            if before not in ("", "-"):
                notes.append(f"{row.name}: {grade} replaces {before!r} in the gradebook.")
            if record in self._gradebook.layout.locked:
                notes.append(f"{row.name}: {self.platform} says that this grade cannot be changed.")
        return Filled(self._gradebook.table.with_column(index, texts), notes)

    def _added_cells(self) -> dict[Record, str]:
        sheet, title = self._gradebook.sheet, self._column.title
        if self._column.index < len(sheet.headings):
            return {}
        cells = dict.fromkeys(sheet.below, "")
        if sheet.header is not NO_HEADER:
            cells[sheet.header] = f"'{title}" if title.startswith(FORMULA_STARTS) else title
        return cells

    def _points_notes(self) -> list[str]:
        own = number(self._column.points)
        if self._gradebook.layout.adds_a_column or own in (None, self.points):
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
    gradebook = recognise(content, name)
    chosen = choose_column(gradebook, (column or "").strip(), title, name)
    return Export(gradebook, chosen, points_of(chosen, points, name))


def same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def choose_column(gradebook: Gradebook, asked: str | None, title: str, name: str) -> Column:
    headings, layout = gradebook.sheet.headings, gradebook.layout
    if layout.adds_a_column:
        return own_column(gradebook, asked, title, name)
    if not (choices := list(layout.grades)):
        raise InputError(
            f"{name} has no column that takes points: in {layout.platform}, make the assignment "
            "and grade it in points, then export again"
        )
    wanted = asked or title
    fitting = [column for column in choices if same(headings[column.index], wanted)]
    fitting = fitting or [column for column in choices if same(column.title, wanted)]
    if len(found := fitting if fitting or asked else choices) == 1:
        return found[0]
    listed = ", ".join(repr(headings[column.index]) for column in (found or choices)[:MOST_LISTED])
    listed += ", ..." * (len(found or choices) > MOST_LISTED)
    if found:
        choose = action("choose with --column", "choose one")
        text = "{name} has several columns of grades; {choose}: {listed}"
        raise InputError(say(text, name=name, choose=choose, listed=listed))
    raise InputError(f"{name} has no column of grades called {asked!r}; it has {listed}")


def own_column(gradebook: Gradebook, asked: str | None, title: str, name: str) -> Column:
    """In a plain list, fill the column that was asked for if it is there, or else add one."""
    sheet = gradebook.sheet
    there = [index for index, each in enumerate(sheet.headings) if asked and same(each, asked)]
    if len(there) > 1:
        raise InputError(f"{name} has {len(there)} columns called {asked!r}: rename all but one")
    if there and there[0] in (*gradebook.layout.names, *sheet.columns(*LOGINS)):
        text = "{asked!r} in {name} says who each student is: choose another {column}"
        raise InputError(say(text, asked=asked, name=name, column=action("--column", "column")))
    if there:
        return Column(there[0], sheet.headings[there[0]], "100")
    base = " ".join((asked or title or ADDED_HEADING).split())
    numbered = (base if copy == 1 else f"{base} {copy}" for copy in count(1))
    heading = next(each for each in numbered if not any(same(each, h) for h in sheet.headings))
    return Column(max(len(row.saved) for row in (sheet.header, *sheet.below)), heading, "100")


def points_of(column: Column, given: float | None, name: str) -> Decimal:
    if given is not None:
        check_points(given)
        return Decimal(str(given))
    if not (points := number(column.points)) or points > MOST_POINTS:
        give = action("give --points N", "type the points")
        text = "{name} does not say what {title!r} is out of: {give}"
        raise InputError(say(text, name=name, title=column.title, give=give))
    return points


def decimal_mark(gradebook: Gradebook, column: Column) -> str:
    """Follow the column itself, then other grades, then any number, and last the separator."""
    sheet, grades = gradebook.sheet, gradebook.layout.grades

    def evidence() -> Iterable[Iterable[str]]:
        yield [column.points, *sheet.values(column.index)]
        yield (cell for each in grades for cell in (each.points, *sheet.values(each.index)))
        yield (cell for row in sheet.below for cell in row.cells)

    for cells in evidence():
        if len(marks := {found[1] for found in map(FRACTION.fullmatch, cells) if found}) == 1:
            return marks.pop()
    return "," if gradebook.table.separator == ";" else "."


def written(value: Decimal, mark: str = ".") -> str:
    rounded = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:f}".rstrip("0").rstrip(".").replace(".", mark)
