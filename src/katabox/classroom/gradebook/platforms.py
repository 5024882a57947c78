"""What each platform's export looks like. To add one, write its function and list it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from katabox.classroom.people import looks_like_a_name, natural, plain_words
from katabox.errors import InputError

from .table import Record, Table, tables_in

# Three digits after the mark may be thousands, so such a number is not read.
NUMBER = re.compile(r"[0-9]+(?:[.,](?![0-9]{3}$)[0-9]+)?")
ANY_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
MOST_TITLE_ROWS = 10
NO_HEADER = Record(0, (), "")

GIVEN_NAME = ["first name", "first", "given name", "given names", "forename", "Vorname", "prénom"]
GIVEN_NAME += ["voornaam", "student first name", "preferred name"]
FAMILY_NAME = ["last name", "last", "surname", "family name", "Nachname", "Familienname"]
FAMILY_NAME += ["nom de famille", "apellido", "apellidos", "cognome", "sobrenome", "achternaam"]
FAMILY_NAME += ["student last name"]
FULL_NAME = ["full name", "student name", "pupil name", "learner name", "display name"]
FULL_NAME += ["vollständiger Name", "nom complet", "nombre completo", "nome completo"]
NAME = ["name", "names", "nom", "nombre", "nome", "naam", "student", "students", "pupil"]
NAME += ["learner", "Schüler", "élève", "alumno", "estudiante"]
USERNAME = ["username", "Benutzername", "nombre de usuario", "nom d'utilisateur"]
LOGINS = [*USERNAME, "login", "email", "email address", "ID", "student ID", "ID number"]
LOGINS += ["SIS User ID", "SIS Login ID", "OrgDefinedId", "unique user ID", "GitHub username"]
GROUP = ["Group", "Gruppe", "groupe", "grupo", "gruppo", "groep"]
COMMENTS = ["Feedback comments", "Feedback als Kommentar", "Feedback par commentaires"]
COMMENTS += ["Comentarios de retroalimentación"]
PARTICIPANT = re.compile(r"([^\W\d]\D*)[0-9]+")


def number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def any_number(text: str) -> Decimal | None:
    """For where a mark cannot be one of thousands: Moodle writes none, and up to five decimals."""
    return Decimal(text.replace(",", ".")) if ANY_NUMBER.fullmatch(text) else None


@lru_cache(maxsize=1024)
def heading_key(heading: str) -> str:
    return "".join(plain_words(heading.replace(",", " ")))


@dataclass(frozen=True)
class Sheet:
    """A table seen from its row of headings."""

    header: Record
    below: Sequence[Record]  # Without the empty ones.

    @cached_property
    def headings(self) -> list[str]:
        return self.header.cells

    @cached_property
    def keys(self) -> list[str]:
        return list(map(heading_key, self.headings))

    def columns(self, *headings: str) -> list[int]:
        """Return the columns under these headings, in any case and spacing, in the order asked."""
        wanted = dict.fromkeys(map(heading_key, headings))
        return [index for each in wanted for index, key in enumerate(self.keys) if key == each]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)

    def values(self, column: int) -> list[str]:
        return [record[column] for record in self.below]

    def titled(self, pattern: str) -> list["Column"]:
        """Return the columns whose heading fits a pattern with the groups `title` and `points`."""
        fits = (re.fullmatch(pattern, heading, re.DOTALL) for heading in self.headings)
        return [
            Column(index, fit["title"].strip(), fit.groupdict().get("points") or "")
            for index, fit in enumerate(fits)
            if fit
        ]


@dataclass(frozen=True)
class Column:
    """A column that takes grades."""

    index: int
    title: str
    points: str = ""  # As the file writes it.


@dataclass(frozen=True)
class ExportLayout:
    """Where a platform keeps things."""

    platform: str
    students: Sequence[Record]
    names: Sequence[int]  # One column, or the given name's and the family name's.
    grades: Sequence[Column] = ()
    id: int | None = None  # The id that is also in the file names of the platform's download.
    id_prefix: str = ""
    locked: Sequence[Record] = ()  # The platform will ignore a grade in these.
    adds_a_column: bool = False
    group: int | None = None
    comments: int | None = None  # It holds HTML.
    late: Sequence[Record] = ()
    submitted: Sequence[Record] = ()
    not_submitted: Sequence[Record] = ()
    has_no_thousands: bool = False
    usual_points: str = ""  # For a platform whose file never gives them.
    warning: str = ""

    @property
    def is_blind(self) -> bool:
        return self.platform == "Moodle" and not self.names


def name_columns(sheet: Sheet) -> list[int]:
    given, family = sheet.column(*GIVEN_NAME), sheet.column(*FAMILY_NAME)
    full, name = sheet.column(*FULL_NAME), sheet.column(*NAME)
    # Beside `Vorname`, `Name` is the family name; beside `Surname`, it is the given one.
    for choice in ([given, family], [full], [given, name], [name, family], [name]):
        if len(found := [column for column in choice if column is not None]) == len(choice):
            return found
    return []


def canvas(sheet: Sheet) -> ExportLayout | None:
    user, names = sheet.column("ID"), name_columns(sheet)
    points = next((row for row in sheet.below if "Points Possible" in row.cells), None)
    if user is None or not names or not (points or sheet.columns("SIS Login ID", "SIS User ID")):
        return None
    grades = [
        replace(column, points=points[column.index] if points else "")
        for column in sheet.titled(r"(?P<title>.*) \([0-9]+\)")
    ]
    return ExportLayout(
        "Canvas",
        [row for row in sheet.below if row[user] and not is_test_student(row, names)],
        names,
        [column for column in grades if not column.points.startswith("(")],  # "(read only)"
        id=user,
    )


def is_test_student(row: Record, names: list[int]) -> bool:
    """Canvas enrols one for the teacher's Student View."""
    return natural(" ".join(row[column] for column in names)) == "Test Student"


def moodle(sheet: Sheet) -> ExportLayout | None:
    """Its headings are in the site's language, so the worksheet is also known by its shape."""
    identifier = sheet.column("Identifier")
    prefixes = [PARTICIPANT.fullmatch(cell) for cell in sheet.values(identifier or 0)]
    if not (commonest := Counter(found[1] for found in prefixes if found).most_common(1)):
        return None
    prefix = commonest[0][0]
    rows = zip(sheet.below, prefixes, strict=True)
    sheet = Sheet(sheet.header, [row for row, found in rows if found and found[1] == prefix])
    grade, maximum = sheet.column("Grade"), sheet.column("Maximum Grade")
    if identifier is not None and grade is not None:
        names = sheet.columns("Full name")  # Blind marking leaves them out.
        grades = [Column(grade, "Grade", "" if maximum is None else sheet.below[0][maximum])]
        grades = [] if sheet.columns("Scale") else grades
    elif 2 * len(sheet.below) > len(prefixes) and (grades := columns_before_a_maximum(sheet)):
        names = [] if is_blind_by_shape(sheet, grades[0].index) else [1]
    else:
        return None
    changeable, status = sheet.column("Grade can be changed"), sheet.column("Status")
    group = sheet.column(*GROUP)
    if group is None and identifier is None and grades[0].index > 2:
        group = grades[0].index - 1  # Without groups this is the status, which names no folder.

    def with_status(pattern: str) -> list[Record]:
        return [row for row in sheet.below if status and re.search(pattern, row[status])]

    return ExportLayout(
        "Moodle",
        sheet.below,
        names,
        grades,
        id=identifier or 0,
        id_prefix=prefix,
        locked=[row for row in sheet.below if changeable and row[changeable] == "No"],
        group=group,
        comments=sheet.column(*COMMENTS),
        late=with_status(r"\blate\b"),
        submitted=with_status("^Submitted for grading"),
        not_submitted=with_status("^No submission|^Draft"),
        has_no_thousands=True,
    )


def is_blind_by_shape(sheet: Sheet, grade: int) -> bool:
    """Only the status, and perhaps the group, lie before the grade. Unlike names, they repeat."""
    has_repeats = 2 * len(set(sheet.values(1))) <= len(sheet.below)
    return grade == 2 or (grade == 3 and (has_repeats or sheet.column(*GROUP) == 2))


def moodle_export(sheet: Sheet) -> ExportLayout | None:
    """The gradebook's own export, which ends with the time of the download. It has no maximum."""
    times = set(sheet.values(len(sheet.headings) - 1))
    ends_with_time = len(times) == 1 and re.fullmatch("[0-9]{10}", times.pop())
    grades = sheet.titled(r"[^:]+: (?P<title>.*) \(Real\)")
    if ends_with_time and not grades:
        grades = sheet.titled(r"[^:]+: (?P<title>.*) \((?!Percentage|Letter|Feedback)[^()]+\)")
    is_known = grades or sheet.columns("Last downloaded from this course")
    if not (is_known and (names := name_columns(sheet))):
        return None
    warning = (
        "Importing this export overrides every row for good: later grades in the assignment no "
        "longer reach the gradebook. The assignment's offline grading worksheet is safer."
    )
    return ExportLayout(
        "Moodle grade export", sheet.below, names, grades, has_no_thousands=True, warning=warning
    )


def google_classroom(sheet: Sheet) -> ExportLayout | None:
    if len(names := name_columns(sheet)) != 2:
        return None
    # These rows have their label in place of one name, and nothing for the other.
    labels = {row: "".join(row[column] for column in names) for row in sheet.below}
    if not (points := next((row for row in labels if labels[row] == "Points"), None)):
        return None
    students = [row for row in labels if labels[row] not in ("Date", "Points", "Class average")]
    grades = [
        Column(index, heading, points[index])
        for index, heading in enumerate(sheet.headings)
        if any_number(points[index])
    ]
    return ExportLayout("Google Classroom", students, names, grades)


def sakai(sheet: Sheet) -> ExportLayout | None:
    """The `grades.csv` inside its download."""
    user, grade = sheet.column("Display ID"), sheet.column("grade")
    if user is None or grade is None:
        return None
    late = sheet.column("Late submission")
    return ExportLayout(
        "Sakai",
        sheet.below,
        name_columns(sheet),
        [Column(grade, "grade")],
        id=user,
        late=[row for row in sheet.below if late and row[late] == "Late"],
        usual_points="100",
    )


def columns_before_a_maximum(sheet: Sheet) -> list[Column]:
    """Find grades or gaps, then one number all the way down, then two columns that are not."""

    def is_numeric(column: int) -> bool:
        return all(any_number(cell) is not None for cell in sheet.values(column))

    return [
        Column(index, sheet.headings[index], sheet.below[0][index + 1])
        for index in range(2, len(sheet.headings) - 3)
        if sheet.headings[index]  # A title above the headings has none here.
        and all(any_number(cell or "0") is not None for cell in sheet.values(index))
        and is_numeric(index + 1)
        and len(set(sheet.values(index + 1))) == 1
        and not (is_numeric(index + 2) or is_numeric(index + 3))
    ]


def brightspace(sheet: Sheet) -> ExportLayout | None:
    grades = sheet.titled(
        r"(?P<title>.*) Points Grade(?: <Numeric MaxPoints:(?P<points>[0-9.,]+).*>)?"
    )
    is_marked = grades or sheet.columns("End-of-Line Indicator")
    if not (is_marked and sheet.columns("OrgDefinedId", *USERNAME)):
        return None
    return ExportLayout("Brightspace", sheet.below, name_columns(sheet), grades)


def blackboard(sheet: Sheet) -> ExportLayout | None:
    user = sheet.column(*USERNAME)
    if user is None or not sheet.titled(r"(?P<title>.*)\[.*:.*\] *(?:\|[0-9]+)?"):
        return None
    # Totals have "up to" before their points, and the other kinds do not hold points.
    grades = sheet.titled(
        r"(?P<title>.*)\[[^\]:]+: *(?P<points>[0-9.,]+)"
        r"(?: (?!Text|Letter|Percentage|Complete)[^\]]*)?\] *(?:\|[0-9]+)?"
    )
    return ExportLayout("Blackboard", sheet.below, name_columns(sheet), grades, id=user)


def class_list(sheet: Sheet, names: list[int] | None = None) -> ExportLayout | None:
    if not (names := names or name_columns(sheet)):
        return None
    students = [row for row in sheet.below if any(row[column] for column in names)]
    return ExportLayout("class list", students, names, adds_a_column=True)


PLATFORMS: list[Callable[[Sheet], ExportLayout | None]] = [
    canvas,
    brightspace,
    blackboard,
    moodle,
    moodle_export,
    google_classroom,
    sakai,
    class_list,
]


class Gradebook(NamedTuple):
    """One way to understand a file: its separator, its row of headings and its platform."""

    table: Table
    sheet: Sheet
    layout: ExportLayout

    @property
    def width(self) -> int:
        return len(self.sheet.header.saved or self.sheet.below[0].saved)

    def overfull(self) -> list[Record]:
        return [row for row in self.layout.students if any(row.cells[self.width :])]

    def likelihood(self) -> tuple[bool, int, bool]:
        """With the wrong separator, or a title taken for the headings, there are fewer headings."""
        headings = list(filter(None, self.sheet.headings))
        return not self.layout.adds_a_column, len(headings), not self.overfull()


def recognise(content: bytes, name: str) -> Gradebook:
    tables = tables_in(content, name)
    found = [gradebook for table in tables for gradebook in headed(table)]
    if not (found := found or [gradebook for table in tables for gradebook in unheaded(table)]):
        raise InputError(
            f"{name} has no column of students' names: give the platform's export, or a table "
            "with the heading Name, or First name and Last name"
        )
    best = max(found, key=Gradebook.likelihood)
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


def headed(table: Table) -> Iterator[Gradebook]:
    rows = used(table)
    for place, header in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        sheet = Sheet(header, rows[place + 1 :])
        if layout := next(filter(None, (platform(sheet) for platform in PLATFORMS)), None):
            yield Gradebook(table, sheet, layout)
            if not layout.adds_a_column:
                return


def unheaded(table: Table) -> Iterator[Gradebook]:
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
            yield Gradebook(table, sheet, layout)
