"""The teacher's word: what it changes, and that nothing typed is lost."""

import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.classroom.gradebook import read_gradebook
from katabox.classroom.marks import Mark, MarksFile
from katabox.classroom.output_folder import OutputFolder
from katabox.errors import InputError
from tests.classroom.downloads import as_bytes, download_of, graded, handed_back, planned, ticket
from tests.classroom.moodle import column, folder, row, warnings, worksheet, worksheet_bytes

HEADER = "student,gradebook_row,total,comment\n"
ROSTER = [row(1, "Ada King", ""), row(2, "Bo Li", ""), row(3, "Bo Li", ""), row(4, "Cy Oh", "")]


def results_with(*marks, rows=ROSTER, **options):
    plan = planned(ticket(folder="Ada/") | ticket(folder="Cy Oh/"))
    return graded(plan, worksheet(*rows), marks, **options)


def test_a_short_name_is_suggested_a_row_and_not_called_missing():
    results = results_with()
    assert (column(results.gradebook), results.missing) == (["", "", "", "20"], ["Bo Li", "Bo Li"])
    assert "Likely: Ada King." in warnings(results)


@pytest.mark.parametrize(
    ("typed", "grades"),
    [
        ("king, ada", "20,,,20"),
        ("1; Participant 3", "20,,20,20"),
        ("U2@example.org", ",20,,20"),
        ("Bo Li (3)", ",,20,20"),
        ("none", ",,,20"),
    ],
)
def test_a_row_is_given_by_name_or_id(typed, grades):
    results = results_with(Mark("Ada", typed))
    assert (column(results.gradebook), warnings(results)) == (grades.split(","), "")


@pytest.mark.parametrize("typed", ["Bo Li", "Ada Kin", "1; 77"])
def test_a_row_that_is_not_one_is_named_and_fills_nothing(typed):
    results = results_with(Mark("Ada", typed))
    assert column(results.gradebook) == ["", "", "", "20"]
    assert f"you gave the row {typed.split('; ')[-1]!r}" in warnings(results)


def test_the_teachers_row_wins_unless_it_is_given_twice():
    results = results_with(Mark("Ada", "4", "50"))
    assert column(results.gradebook)[3] == "10" and "Cy Oh has no grade" in warnings(results)
    assert column(results_with(Mark("Ada", "4"), Mark("Cy Oh", "4")).gradebook) == [""] * 4


@pytest.mark.parametrize("total", ["8O", "101", "-5", "17/20", "1e2", "nan", "1,000.5"])
def test_a_bad_total_is_named_and_gives_no_grade(total):
    results = results_with(Mark("Cy Oh", total=total))
    assert column(results.gradebook) == [""] * 4
    assert f"Your total for Cy Oh, {total!r}, is not" in warnings(results)


def test_someone_who_handed_in_nothing_can_be_given_a_mark():
    results = results_with(Mark("Bo Li (3)", total="87,5"), Mark("Nobody", total="1"))
    assert column(results.gradebook) == ["", "", "17.5", "20"]
    assert "Your marks for Nobody are kept but not used" in warnings(results)


@pytest.mark.parametrize("comment", ["=1+1", "- <b>a</b> <= b;@c & d", 'Zoë said "π"\nagain'])
def test_a_mark_reaches_every_output_and_a_comment_stays_text(comment):
    plan = planned(ticket(folder=folder("Ada King", 1)) | ticket(folder=folder("Cy Oh", 4)))
    written = handed_back(plan, worksheet(*ROSTER), [Mark("Ada King", "", "0", comment)])
    cell = column(written["gradebook.csv"], "Feedback comments")[0]
    assert html.unescape(cell.replace("<br>", "\n")) == comment and "<b>" not in cell
    assert column(written["gradebook.csv"])[0] == column(written["grades.csv"], "total")[0] == "0"
    assert column(written["grades.csv"], "total_by") == ["teacher", "katabox"]
    for text in (cell, column(written["grades.csv"], "comment")[0]):
        assert not any(part.startswith(tuple("=+-@")) for part in text.split(";"))
    assert json.loads(written["grades.json"])["totals"]["Ada King"]["comment"] == comment
    for page in (written["report.html"].decode(), written["feedback/Ada King.html"].decode()):
        assert comment in html.unescape(page) and "<b>a</b>" not in page


@pytest.mark.parametrize(
    ("before", "keep", "after", "warning"),
    [
        ("EX", False, "EX", "'EX' stays"),
        ("7", False, "20", "20 replaces '7'"),
        ("7", True, "7", ""),
        ("20.000", False, "20.000", ""),
        ("-", True, "20", ""),
    ],
)
def test_what_the_gradebook_holds(before, keep, after, warning):
    rows = [row(4, "Cy Oh", grade=before), row(1, "Ada")]
    results = results_with(rows=rows, keep_grades=keep)
    assert column(results.gradebook) == [after, "20"]
    assert warning in warnings(results) and bool(warning) == bool(warnings(results))


@given(st.text("a'=+-@;,\"\t\n π", min_size=1).map(str.strip).filter(bool))
def test_any_comment_comes_back_from_the_file(comment):
    marks = [Mark("=Ada", comment=comment)]
    assert MarksFile(MarksFile().updated(marks, {})).marks == marks


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ada,,87,5,\n", "line 2: there are more cells"),
        ("Ada,,5,\nAda,,6,\n", "line 2 and line 3 differ in Ada's total"),
        (",,5,\n", "line 2: the student's name is missing"),
        ('"Ada,,5,Good; but"\n', "all its cells in one column"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        _ = MarksFile((HEADER + rows).encode()).marks


def test_cells_typed_beside_a_spreadsheets_one_column_are_not_taken_for_a_comment():
    with pytest.raises(InputError, match="all its cells in one column"):
        MarksFile(HEADER.replace("\n", ";;\nAda,,,;;80\n").encode())


def marks_after(out, *folders, assignment="Week 1"):
    students = planned({f"{each}ticket.py": "def ticket(): return 1" for each in folders}).students
    return OutputFolder(out).marks_for(students, assignment)


def test_a_spreadsheets_file_gains_rows_and_loses_nothing(tmp_path):
    saved = (
        "Week 1;;;;\r\nTotal;Student;mine;comment;gradebook_row\r\n87,5;7;x;très bien;\r\n1;???;;;"
    )
    (tmp_path / "marks.csv").write_bytes(saved.encode("cp1252"))
    marks, _ = marks_after(tmp_path, "007/", "राम/", "Bo Li/")
    assert marks == [Mark("007", "", "87,5", "très bien"), Mark("राम", "", "1")]
    now = saved.replace(";7;", ";007;").replace("???", "राम") + "\r\n;Bo Li;;;\r\n"
    assert (tmp_path / "marks.csv").read_bytes() == now.encode("utf-8-sig")


def test_a_mark_stays_with_its_student_when_a_namesake_comes_or_goes(tmp_path):
    assert marks_after(tmp_path, folder("Bo Li", 3)) == ([], [])
    (tmp_path / "marks.csv").write_text(f"{HEADER}Bo Li,,5,\n")
    for numbers, name in [([2], "Bo Li (3)"), ([2, 3], "Bo Li (3)"), ([3], "Bo Li")]:
        folders = (folder("Bo Li", number) for number in numbers)
        assert marks_after(tmp_path, *folders) == ([Mark(name, total="5")], [])
    _, (warning,) = marks_after(tmp_path, folder("Bo Li", 3), assignment="Week 2")
    assert "was filled in for Week 1" in warning


def test_a_kill_while_rows_are_added_leaves_the_file_whole(tmp_path, monkeypatch):
    def die(_):
        raise KeyboardInterrupt

    (tmp_path / "marks.csv").write_text(typed := f"{HEADER}Ada,,5,\n")
    monkeypatch.setattr("os.fsync", die)
    with pytest.raises(KeyboardInterrupt):
        marks_after(tmp_path, "Ada/", "Bo/")
    assert (tmp_path / "marks.csv").read_text() == typed


def test_a_mark_for_someone_absent_survives_their_work_under_another_name():
    plan = planned(ticket(folder="kingada/") | ticket(folder="Cy Oh/"))
    results = graded(plan, worksheet(*ROSTER), [Mark("Ada King", total="50")])
    assert (column(results.gradebook), len(results.rows)) == (["10", "", "", "20"], 2)
    assert "Ada King" not in results.missing and "not used" not in warnings(results)
    both = graded(plan, worksheet(*ROSTER), [Mark("Ada King", "", "50"), Mark("kingada", "", "5")])
    assert column(both.gradebook)[0] == "1" and "the row is kingada's" in warnings(both)


def test_one_member_of_a_group_can_have_their_own_mark():
    rows = row(1, "Ada King", group="A"), row(2, "Bo Li", group="A"), row(3, "Cy Oh", group="A")
    marks = [Mark("A", "", "90", "Good"), Mark("Bo Li", total="50"), Mark("Cy Oh", comment="Hm")]
    results = graded(planned(ticket(folder=folder("A", 2))), worksheet(*rows), marks)
    assert (column(results.gradebook), warnings(results)) == (["18", "10", "18"], "")
    assert column(results.gradebook, "Feedback comments") == ["Good", "Good", "Hm"]
    assert (results.missing, len(results.checked_work(0))) == ([], 1)


def test_a_comment_alone_gives_no_mark_to_someone_who_handed_in_nothing():
    plan = planned(ticket(folder="Cy Oh/"))
    written = handed_back(plan, worksheet(*ROSTER), [Mark("Ada King", comment="See me")])
    assert column(written["gradebook.csv"])[0] == ""
    assert b"<small>Nothing handed in" in written["feedback/Ada King.html"]


@pytest.mark.parametrize("keep", [False, True])
def test_a_comment_that_moodle_gives_back_as_bare_text_goes_in_as_text_again(keep):
    rows = [row(4, "Cy Oh", comment="=<b>it's</b>again"), row(1, "Ada")]
    mark = Mark("Cy Oh", comment="=<b>it's</b>\nagain")
    results = results_with(mark, rows=rows, keep_grades=keep)
    cell = column(results.gradebook, "Feedback comments")[0]
    assert (cell, results.notes) == ("&#61;&lt;b&gt;it's&lt;/b&gt;<br>again", [])


def test_nobody_is_called_missing_while_a_nickname_is_only_like_a_row_that_is_taken():
    rows = row(1, "Bob Smith", ""), row(2, "Robert Birch", "")
    results = graded(planned(ticket(folder="Bob/") | ticket(folder="Bob Smith/")), worksheet(*rows))
    assert results.missing == [] and "may have handed in work: Robert Birch" in warnings(results)


def test_the_marks_of_late_work_that_is_left_off_do_not_pass_to_a_namesake(tmp_path):
    files, out = ticket(folder=folder("Bo Li", 2)), OutputFolder(tmp_path)
    late = [download_of("Bo Li", as_bytes(ticket()))]
    both = planned(files, late=late, class_list=["Bo Li", "Bo Li"]).students
    out.marks_for(both, "Week 1")
    (name,) = (each.name for each in both if not each.submission.id)
    (tmp_path / "marks.csv").write_text(f"{HEADER}{name},3,,\n")
    marks, _ = out.marks_for((plan := planned(files)).students, "Week 1")
    results = graded(plan, worksheet(*ROSTER), marks)
    assert column(results.gradebook) == ["", "20", "", ""] and "not used" in warnings(results)


def test_a_mark_from_before_their_work_came_is_still_edited_in_their_row():
    plan = planned(ticket(folder=folder("Ada King", 1)))
    (ada,) = graded(plan, worksheet(*ROSTER), [mark := Mark("Ada King", total="0")]).rows
    assert (ada.total, ada.student.key) == (0, mark.student)


@pytest.mark.parametrize("marks", [[], [Mark("Ada", "1")]], ids=["likely", "given"])
def test_an_empty_folder_is_not_nothing_when_the_work_came_under_another_name(marks):
    files = {folder("Ada King", 1): "", folder("Cy Oh", 4): ""} | ticket(folder=folder("Bo Li", 2))
    plan = planned(files, late=[download_of("Ada", as_bytes(ticket()))])
    rows = row(1, "Ada King", ""), row(2, "Bo Li"), row(4, "Cy Oh", "")
    assert graded(plan, worksheet(*rows), marks).missing == ["Cy Oh"]


def test_the_teacher_hears_when_a_worksheet_has_no_column_for_comments():
    content = worksheet_bytes(*ROSTER).replace(b"Feedback comments", b"Palaute")
    plan, marks = planned(ticket(folder="Cy Oh/")), [Mark("Cy Oh", comment="Good")]
    (note,) = graded(plan, read_gradebook(content, ""), marks).notes
    assert "only on the feedback pages" in note.text
