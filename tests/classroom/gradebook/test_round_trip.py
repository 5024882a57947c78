import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.classroom.gradebook import Person, read_gradebook
from katabox.classroom.gradebook.table import tables_in
from katabox.errors import InputError
from tests.classroom.gradebook.exports import CANVAS, CLASSES, GERMAN_MOODLE, MOODLE, handed_in

WAYS = {
    "as exported": {},
    "with a mark": {"start": "\ufeff", "end": "\r\n"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
    "European Excel": {"separator": ";", "mark": ",", "encoding": "cp1252", "end": "\r\n"},
    "Swiss Excel": {"separator": ";"},
    "quoted decimal commas": {"mark": ","},
    "sep line": {"start": "\ufeffsep=|\r\n", "separator": "|"},
    "xls": {"start": "\ufeff", "separator": "\t", "encoding": "utf-16-le", "quoting": 1},
    "big-endian": {"start": "\ufeff", "encoding": "utf-16-be"},
    "unmarked UTF-16": {"encoding": "utf-16-le"},
    "under a title": {"start": "Class 7B\n\n,,\n"},
}


def saved(rows, grades=("", ""), separator=",", mark=".", encoding="utf-8", **way):
    text, left = io.StringIO(), iter(grades)
    writer = csv.writer(
        text,
        delimiter=separator,
        lineterminator=way.get("end", "\n"),
        quoting=way.get("quoting", 0),
    )
    for row in rows:
        cells = [next(left) if cell == "@" else cell for cell in row]
        writer.writerow(re.sub(r"^(\d+)\.(\d+)$", rf"\1{mark}\2", cell) for cell in cells)
    return (way.get("start", "") + text.getvalue()).encode(encoding)


def fill(content, people, percents, **options):
    export = read_gradebook(content, "class.csv", **options)
    rows = [row for (row,) in export.roster.match(people).rows]
    return export.filled(dict(zip(rows, percents, strict=True)))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", CLASSES)
def test_only_the_two_grades_change(kind, way):
    rows, people = CLASSES[kind][0], handed_in(kind)
    export = read_gradebook(saved(rows, **WAYS[way]), "class.csv", title="week 1")
    assert (export.platform, export.points) == (kind.split()[0], 20)
    matching = export.roster.match(people)
    assert ([row.name for row in matching.missing], matching.problems) == (["Sam Lee"], [])
    filled = export.filled({matching.rows[0][0]: 87.5, matching.rows[1][0]: 0})
    assert filled == (saved(rows, ["17.5", "0"], **WAYS[way]), [], [], 0)


@pytest.mark.parametrize("kind", CLASSES)
def test_a_teacher_may_sort_the_rows_and_add_one(kind):
    header, *rows = CLASSES[kind][0]
    rows = [header, *reversed(rows), ["Average"]]
    filled = fill(saved(rows), handed_in(kind), [50, 100], title="Week 1")
    assert filled.content == saved(rows, ["20", "10"])


def test_a_title_as_wide_as_moodles_worksheet_is_not_its_headings():
    title = "Week 1" + "," * (len(MOODLE[0]) - 1) + "\n"
    assert read_gradebook(saved(MOODLE, start=title), "class.csv").column == "Grade"


@given(st.text(',;\t"\r\n aé=', max_size=30), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_whatever_is_read_is_written_back_the_same(text, encoding):
    content = f"Name{text}".encode(encoding)
    try:
        tables = tables_in(content, "")
    except InputError:
        assert '"' in text
    else:
        assert {table.with_cells({}) for table in tables} == {content}


@pytest.mark.parametrize("odd", [b"Zo\xc3\xab A\nZo\xeb B", b"Zo\x81\x8d \x80A"])
def test_bytes_that_fit_no_one_encoding_are_written_back_too(odd):
    assert {table.with_cells({}) for table in tables_in(b"Name\n" + odd, "")} == {b"Name\n" + odd}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"Name\nAda King\nBo Li", b"Name,katabox\nAda King,87.5\nBo Li,"),
        (b"Name\rKing, Ada\rLi, Bo\r", b"Name;katabox\rKing, Ada;87,5\rLi, Bo;\r"),
        (b"Ada King\r\n\r\nBo Li\n", b"Ada King,87.5\r\n\r\nBo Li,\n"),
        (b"No,Oppilas\n007,Ada King\n", b"No,Oppilas,katabox\n007,Ada King,87.5\n"),
        (b"Name;Vorname;x\nKing;Ada\n", b"Name;Vorname;x;katabox\nKing;Ada;;87,5\n"),
        (b"Name,Surname\nAda,King,\n", b"Name,Surname,,katabox\nAda,King,,87.5\n"),
        (b"Pupil,\nNo,Name\n1,Ada King", b"Pupil,\nNo,Name,katabox\n1,Ada King,87.5"),
        (b'"Student"\n"Ada King"\n', b'"Student","katabox"\n"Ada King","87.5"\n'),
        (b"Name,katabox\nAda King,\x81\n", b"Name,katabox,katabox 2\nAda King,\x81,87.5\n"),
        (b'Students\nID,Name\n="007",Ada King', b'Students\nID,Name,katabox\n="007",Ada King,87.5'),
    ],
)
def test_any_other_list_gains_a_column(before, after):
    assert fill(before, [Person("Ada King")], [87.5]).content == after


def test_a_list_may_name_its_column_and_points():
    ada = [Person("Ada King")]
    filled = fill(b"Name,HW\nAda King,\n", ada, [33.35], column="hw", points=10)
    assert filled == (b"Name,HW\nAda King,3.34\n", [], [], 0)
    filled = fill(b"Name,\xe9\nAda King,\n", ada, [100], title="=\u03c0, again")
    assert filled.content == b'Name,\xe9,"\'=?, again"\nAda King,,100\n'


def test_what_is_replaced_locked_or_out_of_other_points_is_said():
    content = saved(MOODLE, ["5.00", "3.00"]).replace(b"3.00,20.00,Yes", b"3.00,20.00,No")
    filled = fill(content, handed_in("Moodle"), [50, 100], points=10)
    assert filled.content == content.replace(b"3.00,", b"10,")
    assert filled.warnings == [
        "The grades are out of 10, but the gradebook says 20.00.",
        "Sam Lee (009): 10 replaces '3.00' in the gradebook.",
        "Sam Lee (009): the row is locked. Moodle says that this grade cannot be changed.",
    ]


def test_moodle_is_known_by_shape_when_everyone_has_full_marks():
    rows = [GERMAN_MOODLE[0], GERMAN_MOODLE[1], GERMAN_MOODLE[3]]
    assert read_gradebook(saved(rows, ["20.00", "20.00"]), "").column == "Bewertung"


@pytest.mark.parametrize("column", ["Week 1", " week  1", "Week 1 (77)"])
def test_a_column_is_named_with_or_without_its_id(column):
    assert read_gradebook(saved(CANVAS), "", column=column, title="Quiz").column == "Week 1 (77)"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (saved(CANVAS), {}, r"--column: 'Quiz \(76\)', 'Week 1 \(77\)'$"),
        (saved(CANVAS), {"column": "Week"}, "no column of grades called 'Week'"),
        (saved(CANVAS).replace(b"Quiz", b"Week 1"), {"column": "Week 1"}, "several columns"),
        (saved(CANVAS).replace(b"20.00", b"0.00"), {"column": "Week 1"}, "give --points"),
        (saved(CANVAS).replace(b"20.00", b"1.000"), {"column": "Week 1"}, "give --points"),
        (saved(CANVAS).replace(b'"', b""), {}, "line 4: there are more cells than headings"),
        (saved(CANVAS[:3]), {}, "lists no students"),
        (saved(MOODLE).replace(b"Maximum Grade", b"Scale"), {}, "no column that takes points"),
        (saved(MOODLE), {"points": float("nan")}, "--points must be"),
        (saved(MOODLE), {"points": 0}, "--points must be"),
        (saved(CANVAS)[:-35].rpartition(b'Sam"')[0], {}, "line 6: a quoted cell is not closed"),
        (b"Name,ID\nAda King,7", {"column": "id"}, "says who each student is"),
        (b"Name,A,A\nAda King,,", {"column": "A"}, "2 columns called 'A'"),
        (b"PK\x03\x04", {}, "save it as CSV"),
        (b"a,b\n1,2\n", {}, "no column of students' names"),
        (b"", {}, "no column of students' names"),
    ],
    ids=range(16),
)
def test_refusals(content, options, cause):
    with pytest.raises(InputError, match=cause):
        read_gradebook(content, "class.csv", **options)
