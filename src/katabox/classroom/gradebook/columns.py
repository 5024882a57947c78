"""Which column takes the grades, what it is out of, and how the file writes a number."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from itertools import count

from katabox.errors import InputError

from .platforms import LOGINS
from .recognising import Reading
from .sheet import Column, number

ADDED_HEADING = "katabox"
MOST_POINTS = 1_000_000
MOST_LISTED = 12
FRACTION = re.compile(r"-?[0-9]+([.,])(?![0-9]{3}$)[0-9]+")


def same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def choose_column(reading: Reading, asked: str | None, title: str, name: str) -> Column:
    headings, layout = reading.sheet.headings, reading.layout
    if layout.adds_a_column:
        return own_column(reading, asked, title, name)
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
        raise InputError(f"{name} has several columns of grades; choose with --column: {listed}")
    raise InputError(f"{name} has no column of grades called {asked!r}; it has {listed}")


def own_column(reading: Reading, asked: str | None, title: str, name: str) -> Column:
    """In a plain list, fill the column that was asked for if it is there, or else add one."""
    sheet = reading.sheet
    there = [index for index, each in enumerate(sheet.headings) if asked and same(each, asked)]
    if len(there) > 1:
        raise InputError(f"{name} has {len(there)} columns called {asked!r}: rename all but one")
    if there and there[0] in (*reading.layout.names, *sheet.columns(*LOGINS)):
        raise InputError(f"{asked!r} in {name} says who each student is: choose another --column")
    if there:
        return Column(there[0], sheet.headings[there[0]], "100")
    base = " ".join((asked or title or ADDED_HEADING).split())
    numbered = (base if copy == 1 else f"{base} {copy}" for copy in count(1))
    heading = next(each for each in numbered if not any(same(each, h) for h in sheet.headings))
    return Column(max(len(row.saved) for row in (sheet.header, *sheet.below)), heading, "100")


def points_of(column: Column, given: float | None, name: str) -> Decimal:
    if given is not None:
        if not 0 < given <= MOST_POINTS:
            raise InputError(f"--points must be more than 0, and at most {MOST_POINTS:,}")
        return Decimal(str(given))
    if not (points := number(column.points)) or points > MOST_POINTS:
        raise InputError(f"{name} does not say what {column.title!r} is out of: give --points N")
    return points


def decimal_mark(reading: Reading, column: Column) -> str:
    """Follow the column itself, then other grades, then any number, and last the separator."""
    sheet, grades = reading.sheet, reading.layout.grades

    def evidence() -> Iterable[Iterable[str]]:
        yield [column.points, *sheet.values(column.index)]
        yield (cell for each in grades for cell in (each.points, *sheet.values(each.index)))
        yield (cell for row in sheet.below for cell in row.cells)

    for cells in evidence():
        if len(marks := {found[1] for found in map(FRACTION.fullmatch, cells) if found}) == 1:
            return marks.pop()
    return "," if reading.table.separator == ";" else "."


def written(value: Decimal, mark: str = ".") -> str:
    rounded = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:f}".rstrip("0").rstrip(".").replace(".", mark)
