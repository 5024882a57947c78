"""The pages and tables that grading gives back."""

import io
import json
import zipfile

import pytest

from katabox.classroom.gradebook import read_gradebook
from katabox.classroom.plan import plan_student
from katabox.classroom.reports import outputs
from katabox.classroom.reports.pages import file_name
from katabox.classroom.reports.tables import as_cell_text, gradescope_json
from katabox.classroom.results import results_of
from katabox.classroom.scores import Weights
from katabox.messages import say
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes, read_assignment
from katabox.workspace import handin
from tests.checking import lesson
from tests.classroom.downloads import (
    FIRST_TEST,
    FIZZBUZZ,
    RIGHT,
    STARTER,
    TESTS,
    WRONG,
    as_bytes,
    download_of,
    graded,
    handed_back,
    outcomes_of,
    planned,
    ticket,
    under,
    zipped,
)
from tests.classroom.pages import Page

MARKUP = "<script>document.title='hacked'</script>"
HISTORY = """\
{"event": "check", "light": "red", "own_test_failed": true}
{"event": "hint"}
{"event": "check", "light": "green", "passed": true, "code_passed": true}
"""
CANVAS_EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)
    Points Possible,,,,,20.00
"Lee, Sam",11,007,sam,A,
"Lee, Sam",12,008,lee,A,
"Moss, Di",13,009,di,A,
"""


def moodle(name, number, files):
    return under(f"{name}_{number}_assignsubmission_file/", files)


@pytest.fixture(scope="module")
def files():
    work = as_bytes(ticket(folder="ticket/") | {".katabox/history/ticket.jsonl": HISTORY})
    markup = "<img src=x>"
    return handed_back(
        planned(
            moodle("Ada Lovelace", 1, {"a.zip": handin.zipped(handin.Handin("Grace Hopper", work))})
            | moodle("Grace Hopper", 2, ticket(WRONG, TESTS.replace("test_prizes", "test_mine")))
            | moodle("Copy Cat", 3, ticket("# Mine!\n" + lesson("ticket").solution, FIRST_TEST))
            | moodle("=1+1", 4, ticket(tests=FIRST_TEST))
            | moodle(
                markup, 5, ticket(tests=f'{TESTS}def test_x():\n    assert 0, "{MARKUP}\x1b"\n')
            )
            | moodle(markup, 5, {f"{markup}.py": "print(1)"})
            | moodle("Twin", 6, ticket(WRONG, "# Twin\n" + TESTS))
            | moodle("Nobody", 7, {"": ""})
        )
    )


def test_a_feedback_page_explains_the_score_and_shows_the_work(files):
    text = Page(files["feedback/Grace Hopper.html"]).text
    for part in (
        "Tests 40 of 40",
        "Rules 10 of 10",
        "written cases",
        "Your next step",
        "def test_mine",
    ):
        assert part in text
    assert "x - z >= 10" in text
    assert "Well done" in Page(files["feedback/Ada Lovelace.html"]).text
    assert "No file for this kata was found" in Page(files["feedback/Nobody.html"]).text


@pytest.mark.parametrize(
    ("code", "tests", "line"),
    [
        (
            WRONG,
            FIRST_TEST + "def test_gap():\n    assert ticket(12, 1, 0) == 0\n",
            "assert ticket(12, 1, 0) == 0",
        ),
        ("\f\r\ndef ticket(a, b, c):\r    return a / 0\r\n", "", "return a / 0"),
        ("def ticket(a, b, c):\n    if a = 1:\n        return 0\n", "", "if a = 1:"),
        (RIGHT.replace("    if 10", "    print(x)\n    if 10"), FIRST_TEST, "print(x)"),
    ],
    ids=["a test", "an error", "syntax", "a rule"],
)
def test_the_failing_line_is_marked(code, tests, line):
    files = handed_back(planned({"ada/final.py": code, "ada/tests.py": tests}))
    assert Page(files["feedback/ada.html"]).marked == [line]


def test_a_feedback_page_names_no_other_student_and_holds_no_reference(files):
    names = ["Ada Lovelace", "Grace Hopper", "Copy Cat", "Twin", "Nobody"]
    for name in names:
        text = Page(files[f"feedback/{name}.html"]).text
        assert [other for other in names if other in text] == [name]
        assert ("ab == bc + 10" in text) == (name == "Copy Cat")


def test_students_text_stays_text_and_no_page_asks_for_anything(files):
    for name in (name for name in files if name.endswith(".html")):
        tags = Page(files[name]).tags
        assert not any(tag in ("script", "img") or "src" in attributes for tag, attributes in tags)
        links = {attributes["href"] for _, attributes in tags if "href" in attributes}
        anchors = {f"#{attributes['id']}" for _, attributes in tags if "id" in attributes}
        assert links - anchors == {"data:,"}
    for name in ("report.html", "feedback/_img src=x_.html"):
        assert f"{MARKUP}\\x1b" in Page(files[name]).text
        assert "<img src=x>.py" in Page(files[name]).text
    assert b"\r\n'=1+1,60,60\r\n" in files["grades.csv"]


def test_moodle_gets_the_same_pages_in_a_zip(files):
    with zipfile.ZipFile(io.BytesIO(files["feedback.zip"])) as archive:
        assert len(archive.namelist()) == 7
        page = archive.read("Grace Hopper_2_assignsubmission_file/feedback.html")
    assert page == files["feedback/Grace Hopper.html"]
    assert "feedback.zip" not in handed_back(planned(ticket(folder="ada/")))


def test_the_report_tells_the_teacher_the_rest(files):
    text = Page(files["report.html"]).text
    assert "Missing, with nothing handed in: Nobody." in text
    assert "Ada Lovelace: The hand-in names its student as Grace Hopper" in text
    assert "solutions make 2 ticket: a gap of more than 10 wins too" in text
    assert "test files miss 2 ticket: There is no valid test of their own." in text
    assert "A copy of the reference solution in ticket: Copy Cat." in text
    assert "Their own tests are the same in ticket: Ada Lovelace; Twin." in text
    assert text.count(" in ticket: ") == 2
    assert "code 50 of 50, tests 0 of 40, rules 10 of 10" in text
    assert "Self-reported: RG 1 red, 1 green, 1 hint, test-first." in text
    assert "x - z >= 10" in text


@pytest.mark.parametrize(
    ("kata", "edit", "is_copy"),
    [
        ("ticket", lambda code: code.replace("ab", "first").replace(": int", ""), True),
        ("ticket", lambda code: code.replace("return 5", "return 2 + 3"), False),
        ("elevenish", lambda code: code, True),
        ("elevenish", lambda code: code.replace('"""Return', '"""Say'), False),
    ],
)
def test_a_copy_of_the_reference_is_known_through_renaming(kata, edit, is_copy):
    plan = planned({f"ada/{kata}.py": edit(lesson(kata).solution)})
    assert plan.students[0].pieces[kata].is_reference == is_copy


def test_file_names_are_safe_and_distinct_everywhere():
    taken = set()
    names = ["Ada", "ADA", "../x", "CON", "a:b?", "-rf", "...", "é" * 300, "é" * 301]
    assert [file_name(name, taken) for name in names] == [
        *("Ada", "ADA (2)", "_x", "_CON", "a_b_", "rf", "_", "é" * 60, "é" * 60 + " (2)")
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [("Ann-Marie", "Ann-Marie"), ("@a", "'@a"), (" -1", "' -1"), ("a;=1+1", "a;'=1+1")],
)
def test_no_name_becomes_a_formula(name, cell):
    assert as_cell_text(name) == cell


def canvas_class():
    return planned(ticket(folder="leesam_LATE_11_1_") | ticket(RIGHT, FIRST_TEST, "leesam_12_2_"))


def test_the_gradebook_is_filled_and_is_the_roster():
    files = handed_back(canvas_class(), read_gradebook(CANVAS_EXPORT.encode(), "export.csv"))
    expected = CANVAS_EXPORT.replace("sam,A,", "sam,A,20").replace("lee,A,", "lee,A,12")
    assert files["gradebook.csv"].decode() == expected
    assert "nothing handed in: Di Moss. Late: leesam_11." in Page(files["report.html"]).text
    assert json.loads(files["grades.json"])["missing"] == ["Di Moss"]


def test_an_empty_folder_leaves_its_cell_empty_and_a_stranger_is_reported():
    plan = planned(ticket(folder="Ada/") | ticket(folder="Cy/") | {"Bo/": "", "Di/a.zip": "x"})
    results = graded(plan, read_gradebook(b"Name\nAda\nBo\nDi\n", "list.csv"))
    assert results.gradebook == b"Name,katabox\nAda,100\nBo,\nDi,0\n"
    assert "Cy has no grade in the gradebook" in results.notes[0].text


@pytest.mark.parametrize("failing", [1, 0], ids=["a student's check", "the reference's"])
def test_what_the_machine_failed_to_check_gets_no_score_anywhere(failing):
    plan = canvas_class()
    outcomes = outcomes_of(plan) | {plan.batches[failing][0].key: say("the disk is full")}
    export = read_gradebook(CANVAS_EXPORT.encode(), "export.csv")
    results = results_of(plan, outcomes, Weights(), export)
    files = dict(outputs(results))
    other = ["leesam_12,,", "leesam_12,60,60"][failing]
    assert files["grades.csv"].decode().splitlines()[1:] == ["leesam_11,,", other]
    assert b"sam,A,\n" in files["gradebook.csv"]
    assert json.loads(files["grades.json"])["students"]["leesam_11"]["ticket"]["score"] is None
    assert Page(files["report.html"]).text.startswith("Class report Class report Not checked")
    assert "no fault of yours" in Page(files["feedback/leesam_11.html"]).text
    assert b'"score"' not in gradescope_json(results)


def test_an_assignment_decides_the_katas_and_gradescopes_points_add_up():
    katas = [BUILT_IN.find(kata) for kata in ("ticket", "elevenish", "double23")]
    pack = read_assignment(assignment_bytes(katas, "<b>Week 1"))
    results = graded(planned(under("ada/", ticket() | {"fizzbuzz.py": FIZZBUZZ}), pack=pack))
    files = dict(outputs(results))
    assert files["grades.csv"].decode("utf-8-sig").split() == [
        "student,ticket,elevenish,double23,total",
        "ada,100,0,0,33.33",
    ]
    assert "<b>Week 1" in Page(files["feedback/ada.html"]).text
    assert "also work on fizzbuzz" in Page(files["report.html"]).text
    scaled = json.loads(gradescope_json(results, points=10))
    assert [test["max_score"] for test in scaled["tests"]] == [3.33, 3.34, 3.33]
    assert scaled["score"] == 3.33


def test_a_zip_and_its_folder_give_the_very_same_files():
    files = moodle("Ada", 1, ticket()) | moodle("Bo", 2, ticket(WRONG))
    assert handed_back(planned(zipped(dict(reversed(files.items()))))) == handed_back(
        planned(files)
    )


def test_namesakes_without_a_grade_are_called_by_their_rows():
    plan = planned(moodle("Al", 1, ticket()) | moodle("Al", 2, ticket()))
    notes = graded(plan, read_gradebook(b"Name\nAl\n", "list.csv")).notes
    assert [note.text.partition(" has no grade")[0] for note in notes] == ["Al (1)", "Al (2)"]


@pytest.mark.parametrize(
    ("files", "katas", "told"),
    [(ticket(STARTER, FIRST_TEST), ["ticket"], ""), ({}, [], "No kata's files were found")],
)
def test_gradescope_explains_a_submission_with_no_work(files, katas, told):
    plan = plan_student(download_of("submission", as_bytes(files)))
    results = json.loads(gradescope_json(graded(plan)))
    assert (results["score"], [test["name"] for test in results["tests"]]) == (0, katas)
    assert told in results["output"]
