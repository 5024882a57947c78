"""The platform's gradebook, and the teacher's choice of a column in it."""

from typing import BinaryIO, NamedTuple

from katabox.classroom.gradebook import Export, read_gradebook
from katabox.classroom.gradebook.export import roster_in
from katabox.classroom.gradebook.platforms import recognise
from katabox.classroom.gradebook.table import MOST_BYTES
from katabox.errors import InputError

from ..calls import exposed


class GradebookFile(NamedTuple):
    name: str
    content: bytes
    platform: str
    students: int
    columns: list[str]  # Those that take grades. In a plain list, any may be named or added.


class GradebookChoice(NamedTuple):
    file: GradebookFile
    column: str  # As typed, and so are the points. "" leaves it to the file.
    points: str


class GradebookFilling(NamedTuple):
    column: str
    points: str


@exposed
def read(name: str, file: BinaryIO) -> GradebookFile:
    try:
        content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}") from None
    _, sheet, layout = recognise(content, name)
    columns = [] if layout.adds_a_column else [sheet.headings[c.index] for c in layout.grades]
    return GradebookFile(name, content, layout.platform, len(layout.students), columns)


@exposed
def filling(choice: GradebookChoice, title: str) -> GradebookFilling:
    """Say which column the grades would go into. `title` is the assignment's, or ""."""
    export = export_of(choice, title)
    return GradebookFilling(export.column, f"{export.points.normalize():f}")


def names_in(file: GradebookFile) -> list[str]:
    return [row.name for row in roster_in(recognise(file.content, file.name))]


def export_of(choice: GradebookChoice, title: str) -> Export:
    file, points = choice.file, typed_points(choice.points)
    return read_gradebook(file.content, file.name, column=choice.column, points=points, title=title)


def typed_points(typed: str) -> float | None:
    """A comma is refused, since 1,000 is one in some countries and a thousand in others."""
    try:
        return float(typed) if typed.strip() else None
    except ValueError:
        raise InputError(f"the points must be a number such as 20 or 7.5, not {typed!r}") from None
