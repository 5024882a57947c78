"""Who is who: late work, pairs, sections, and the layouts that need the teacher's help."""

import io

import pytest

from katabox.classroom.gradebook import read_gradebook
from katabox.classroom.submissions import uploads, work
from katabox.classroom.submissions.downloads import download_in
from katabox.errors import InputError
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from tests.classroom.downloads import (
    FIRST_TEST,
    FIZZBUZZ,
    RIGHT,
    TESTS,
    doubts_of,
    graded,
    hand_in,
    planned,
    ticket,
    totals,
    under,
    works_of,
    zipped,
)
from tests.classroom.moodle import column, folder, row, warnings, worksheet

SIXTY = ticket(RIGHT, FIRST_TEST)
BO = ticket(folder=folder("Bo Li", 2))
CANVAS = (
    b'Student,ID,SIS Login ID,Week (7)\nPoints Possible,,,20\n"King, Ada",11,a,\n"Li, Bo",12,b,\n'
)


def sent(name, content):
    return download_in(name, io.BytesIO(content))


@pytest.mark.parametrize(
    "first",
    [{"a.zip": b"cut short"}, {"": ""}, SIXTY, {f"{n}.py": "" for n in range(20)}],
    ids=["broken", "empty", "worse", "past a limit"],
)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mail.zip", hand_in("Ada King")),
        ("King, Ada.zip", zipped(ticket(folder="src/"))),
        ("again.zip", zipped(ticket(folder=folder("Ada King", 1)))),
    ],
    ids=["hand-in", "named zip", "download"],
)
def test_a_good_resend_beats_what_came_first(first, name, content, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 10)
    plan = planned(under(folder("Ada King", 1), first) | BO, late=[sent(name, content)])
    assert totals(plan) == {"Ada King": 100, "Bo Li": 100}


def test_a_broken_resend_spoils_nothing_and_a_nameless_one_is_refused():
    assert totals(planned(BO, late=[sent("Bo Li.zip", zipped({"x.zip": "cut"}))])) == {"Bo Li": 100}
    with pytest.raises(InputError, match="name it after its student"):
        planned(BO, late=[sent("ticket.py", RIGHT.encode())])


def test_late_work_is_not_given_to_a_namesake():
    late = [sent("Bo Li.py", RIGHT.encode())]
    plan = planned(BO, late=late, class_list=["Bo Li", "Bo Li"])
    results = graded(plan, worksheet(row(2, "Bo Li"), row(3, "Bo Li", "No submission")))
    assert (column(results.gradebook), results.missing) == (["20", ""], [])
    assert results.late == ["Bo Li (late work)"]


def test_both_of_a_pair_get_the_grade_but_not_in_place_of_their_own():
    pair = {f"{folder('Ada King', 1)}a.zip": hand_in("Bo Li", "Ada King", files=SIXTY)}
    results = graded(planned(pair), worksheet(row(1, "Ada King"), row(2, "Bo Li", "No submission")))
    assert (column(results.gradebook), warnings(results)) == (["12", "12"], "")
    assert totals(planned({"a.zip": hand_in("Ada", "Bo"), "b.zip": hand_in("Cy")})).keys() == {
        "Ada",
        "Bo",
        "Cy",
    }
    assert totals(plan := planned(pair | BO)) == {"Ada King": 60, "Bo Li": 100}
    assert "also names Bo Li" in doubts_of(plan)
    assert totals(plan := planned(pair | {f"{folder('Bo Li', 2)}a.zip": b"cut"}))["Bo Li"] == 60
    assert "What they sent themselves holds no work" in doubts_of(plan)


def test_a_pair_that_both_upload_under_their_first_names_are_two_students():
    folders = folder("Ada Oh", 1), folder("Bo Li", 2)
    plan = planned({f"{each}a.zip": hand_in("Ada", "Bo") for each in folders})
    assert totals(plan) == {"Ada Oh": 100, "Bo Li": 100} and not doubts_of(plan)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (
            {"7B/Al.zip": zipped(SIXTY), "7B/Bo.zip": zipped(SIXTY)} | ticket(folder="7C/Al/"),
            {"Al (7B)": ["ticket"], "Al (7C)": ["ticket"], "Bo": ["ticket"]},
        ),
        (
            {
                "ticket/Al/ticket.py": RIGHT,
                "ticket/Bo/ticket.py": RIGHT,
                "fizzbuzz/Al/fizzbuzz.py": FIZZBUZZ,
            },
            {"Al": ["fizzbuzz", "ticket"], "Bo": ["ticket"]},
        ),
        (
            {"a.zip": zipped(ticket(folder="al_1_1_") | ticket(folder="bo_2_2_"))}
            | {"b.zip": zipped(ticket(folder="cy_3_3_") | ticket(folder="di_4_4_"))},
            {name: ["ticket"] for name in ("al_1", "bo_2", "cy_3", "di_4")},
        ),
        (
            ticket(folder="Al/monday/") | ticket(folder="Al/friday/") | ticket(folder="Bo/lotto/"),
            {"Al": ["ticket"], "Bo": ["ticket"]},
        ),
        (
            {
                "LATE_anon_aB_1_ticket.py": RIGHT,
                "anon_aB_2_test_ticket.py": TESTS,
                "anon_ab_3_ticket.py": RIGHT,
            },
            {"anon_aB": ["ticket"], "anon_ab": ["ticket"]},
        ),
        (
            ticket(folder="Period 1/Al Oh/") | ticket(folder=f"7B/{folder('Bo Li', 1)}"),
            {"Al Oh": ["ticket"], "Bo Li": ["ticket"]},
        ),
    ],
    ids=["sections", "exercises", "downloads", "own folders", "anonymous Canvas", "small sections"],
)
def test_who_is_in_the_class(files, students):
    assert {name: sorted(katas) for name, katas in works_of(planned(files)).items()} == students


def test_a_canvas_quiz_is_matched_by_id_and_a_group_is_asked_about():
    export = read_gradebook(CANVAS, "")
    quiz = graded(planned({"libo12_question_5_9_ticket.py": RIGHT}), export)
    assert (column(quiz.gradebook, "Week (7)"), quiz.missing) == (["20", "", "12"], ["Ada King"])
    group = graded(planned({"paira_12_9_ticket.py": RIGHT}), export)
    assert (column(group.gradebook, "Week (7)"), group.missing) == (["20", "", "12"], [])
    assert "paira_12 looks like a group" in warnings(group)


def test_sakai_and_google_classroom():
    files = {
        "Li, Bo(b7)/Submission attachment(s)/ticket.py": RIGHT,
        "Li, Bo(b7)/timestamp.txt": "1",
    }
    sakai = b"Display ID,ID,Last Name,First Name,grade\nb6,b6,Li,Bo,\nb7,b7,Li,Bo,\n"
    assert column(graded(planned(files), read_gradebook(sakai, "")).gradebook, "grade") == [
        "",
        "60",
    ]
    classroom = (
        b"Last Name,First Name,Email Address,Week\nDate,,,2-Oct\nPoints,,,5\nLi,Bo,b@example.org,\n"
    )
    results = graded(planned(files), read_gradebook(classroom, ""))
    assert (column(results.gradebook, "Week"), results.missing) == (["2-Oct", "5", "3"], [])


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"fizzbuzz.py": FIZZBUZZ}, "The only work is on fizzbuzz"),
        ({"test_ticket.py": TESTS, "ticket.cpython-311.pyc": b"\0"}, "not graded: ticket.cpython"),
        ({"test_ticket.py": TESTS, "main.pyc": b"\0"}, "not graded: main.pyc"),
        ({"test_ticket.py": TESTS, "Screenshot.png": b"\0"}, "not graded: Screenshot.png"),
        (ticket() | {"cases.csv": "1" * 101}, "past the limit for a kata's data files"),
    ],
)
def test_what_may_have_cost_a_student_is_a_warning(files, warning, monkeypatch):
    monkeypatch.setattr(work, "MOST_DATA_BYTES", 100)
    assert warning in doubts_of(planned(under(folder("Ada", 1), files) | BO, "ticket"))


def test_a_kata_that_nobody_reached_is_not_dropped_in_silence():
    week = assignment_bytes([BUILT_IN.find("ticket"), BUILT_IN.find("bowling")], "Week 1")
    plan = planned({f"{name}.zip": hand_in(name, assignment=week) for name in ("Ada", "Bo")})
    assert "'Week 1', and you gave none. So the totals leave out bowling." in doubts_of(plan)
