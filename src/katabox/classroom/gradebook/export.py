"""One gradebook export, from its bytes to the bytes that go back to the platform."""

import html
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import count
from typing import NamedTuple

from katabox.actions import action
from katabox.classroom.people import natural
from katabox.classroom.scores import MOST_POINTS, check_points
from katabox.errors import InputError
from katabox.messages import Message, say

from .matching import RosterIndex, RosterRow
from .platforms import GROUP, LOGINS, NO_HEADER, Column, Gradebook, any_number, number, recognise
from .table import Record

ADDED_HEADING = "katabox"
MOST_LISTED = 12
FRACTION = re.compile(r"-?[0-9]+([.,])(?![0-9]{3}$)[0-9]+")
ANY_FRACTION = re.compile(r"-?[0-9]+([.,])[0-9]+")
FORMULA_STARTS = ("=", "+", "-", "@")
EMPTY = ("", "-")
LOCKED = "{name}: the row is locked. {platform} says that this grade cannot be changed."
GIVE_POINTS = action("give --points N", "type the points", "give the points")
KEEP = action("--keep-grades fills", "“Keep the gradebook's” fills", "You can choose to fill")
NO_COLUMN_FOR_COMMENTS = say(
    "Your comments are only on the feedback pages: no “Feedback comments” column was found."
)


class Filled(NamedTuple):
    content: bytes
    warnings: list[Message]
    notes: list[Message]
    conflicts: int  # The cells that hold another grade or comment, whether replaced or kept.


@dataclass
class Filling:
    """Which cells take something new, and what the teacher hears of those that were not empty."""

    keep: bool
    warnings: list[Message]
    notes: list[Message] = field(default_factory=list)
    conflicts: int = 0

    def takes_grade(self, name: str, old: str, new: str) -> bool:
        if old not in EMPTY and any_number(old) is None:
            text = "{name}: {old!r} stays in the gradebook, in place of {new}."
            self.warnings.append(say(text, name=name, old=old, new=new))
            return False
        return any_number(old) != any_number(new) and self.takes(name, old, new)

    def takes(self, name: str, old: str, new: str) -> bool:
        if old in EMPTY:
            return True
        self.conflicts += 1
        if self.keep:
            text = "{name}: {old!r} is kept in the gradebook, in place of {new}."
            self.notes.append(say(text, name=name, old=old, new=new))
        else:
            text = "{name}: {new} replaces {old!r} in the gradebook."
            self.warnings.append(say(text, name=name, old=old, new=new))
        return not self.keep


def roster_in(gradebook: Gradebook) -> dict[RosterRow, Record]:
    layout, login_columns = gradebook.layout, gradebook.sheet.columns(*LOGINS)
    said = dict.fromkeys(layout.submitted, True) | dict.fromkeys(layout.not_submitted, False)

    def row_of(record: Record) -> RosterRow:
        own_id = "" if layout.id is None else record[layout.id]
        # Brightspace puts # before an id, to keep its zeros.
        logins = tuple(filter(None, (record[each].removeprefix("#") for each in login_columns)))
        parts = [record[column] for column in layout.names]
        name = natural(parts[0]) if len(parts) == 1 else " ".join(" ".join(parts).split())
        return RosterRow(
            name or own_id or next(iter(logins), f"line {record.line}"),
            record.line,
            own_id.removeprefix(layout.id_prefix),
            logins,
            group="" if layout.group is None else record[layout.group],
            has_submitted=said.get(record),
            is_late=record in layout.late,
        )

    return {row_of(record): record for record in layout.students}


class Export:
    def __init__(self, gradebook: Gradebook, column: Column, points: Decimal | None) -> None:
        """With no points, the platform's usual ones are assumed, and that is said."""
        self._gradebook, self._column, self._records = gradebook, column, roster_in(gradebook)
        layout = self._layout = gradebook.layout
        self._are_points_assumed = points is None
        self.platform, self.is_blind = layout.platform, layout.is_blind
        self.has_groups = bool(gradebook.sheet.columns(*GROUP))
        self.column = gradebook.sheet.header[column.index] or column.title
        self.points = points or Decimal(layout.usual_points)
        self.roster = RosterIndex(list(self._records), self.platform, layout.id_prefix)

    def in_points(self, percent: float, mark: str = ".") -> str:
        return written(Decimal(str(percent)) * self.points / 100, mark)

    def filled(
        self,
        percents: Mapping[RosterRow, float],
        comments: Mapping[RosterRow, str] | None = None,
        *,
        keep: bool = False,
    ) -> Filled:
        """Return the file with these grades and comments. With `keep`, only in empty cells."""
        index, comment_index = self._column.index, self._layout.comments
        mark = decimal_mark(self._gradebook, self._column)
        filling = Filling(keep, self._warnings())
        cells = {index: self._added_cells()}
        for row, percent in percents.items():
            record, name = self._records[row], self.roster.word_for(row)
            if filling.takes_grade(name, record[index], new := self.in_points(percent, mark)):
                cells[index][record] = new
                if record in self._layout.locked:
                    filling.warnings.append(say(LOCKED, name=name, platform=self.platform))
        if comments and comment_index is not None:
            cells[comment_index] = {}
            for row, comment in comments.items():
                record, new = self._records[row], as_html(comment, self._gradebook.table.encoding)
                old, name = record[comment_index], self.roster.word_for(row)
                # A fresh worksheet has last time's comment as bare text, which must not go back so.
                is_same = old == new or "".join(old.split()) == "".join(comment.split())
                if is_same or filling.takes(name, old, "your comment"):
                    cells[comment_index][record] = new
        elif comments and self.platform == "Moodle":
            filling.notes.append(NO_COLUMN_FOR_COMMENTS)
        if filling.conflicts and not keep:
            filling.notes.append(say("{keep} only the cells that are empty.", keep=KEEP))
        content = self._gradebook.table.with_cells(cells)
        return Filled(content, filling.warnings, filling.notes, filling.conflicts)

    def _added_cells(self) -> dict[Record, str]:
        sheet, title = self._gradebook.sheet, self._column.title
        if self._column.index < len(sheet.headings):
            return {}
        cells = dict.fromkeys(sheet.below, "")
        if sheet.header is not NO_HEADER:
            cells[sheet.header] = f"'{title}" if title.startswith(FORMULA_STARTS) else title
        return cells

    def _warnings(self) -> list[Message]:
        warnings = [Message(self._layout.warning)] if self._layout.warning else []
        own, points = stated_points(self._gradebook, self._column), written(self.points)
        if self._are_points_assumed:
            text = "{platform} gives no maximum, so grades are out of {points}. If not, {give}."
            warnings.append(say(text, platform=self.platform, points=points, give=GIVE_POINTS))
        elif not (self._layout.adds_a_column or own in (None, self.points)):
            text = "The grades are out of {points}, but the gradebook says {own}."
            warnings.append(say(text, points=points, own=own))
        return warnings


def as_html(comment: str, encoding: str) -> str:
    """A comment is text both to Moodle, which reads HTML, and to a spreadsheet on the way there."""
    escaped = html.escape(comment.strip(), quote=False)
    escaped = escaped.encode(encoding, "xmlcharrefreplace").decode(encoding)
    return re.sub(
        r"(?:^|(?<=[;\t]))\s*[-=+@][-=+@\s]*",
        lambda found: "".join(f"&#{ord(each)};" for each in found[0]),
        "<br>".join(escaped.splitlines()),
    )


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
    return Export(gradebook, chosen, points_of(gradebook, chosen, points, name))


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


def stated_points(gradebook: Gradebook, column: Column) -> Decimal | None:
    return (any_number if gradebook.layout.has_no_thousands else number)(column.points)


def points_of(
    gradebook: Gradebook, column: Column, given: float | None, name: str
) -> Decimal | None:
    if given is not None:
        check_points(given)
        return Decimal(str(given))
    if gradebook.layout.usual_points:
        return None
    if not (points := stated_points(gradebook, column)) or not 0 < points <= MOST_POINTS:
        text = "{name} does not say what {title!r} is out of: {give}"
        raise InputError(say(text, name=name, title=column.title, give=GIVE_POINTS))
    return points


def decimal_mark(gradebook: Gradebook, column: Column) -> str:
    """Follow the column itself, then other grades, then any number, and last the separator."""
    sheet, grades = gradebook.sheet, gradebook.layout.grades
    fraction = ANY_FRACTION if gradebook.layout.has_no_thousands else FRACTION

    def evidence() -> Iterable[Iterable[str]]:
        yield [column.points, *sheet.values(column.index)]
        yield (cell for each in grades for cell in (each.points, *sheet.values(each.index)))
        yield (cell for row in sheet.below for cell in row.cells)

    for cells in evidence():
        if len(marks := {found[1] for found in map(fraction.fullmatch, cells) if found}) == 1:
            return marks.pop()
    return "," if gradebook.table.separator == ";" else "."


def written(value: Decimal, mark: str = ".") -> str:
    rounded = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
    return f"{rounded:f}".rstrip("0").rstrip(".").replace(".", mark)
