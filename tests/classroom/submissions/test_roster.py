"""Who is in a download that no platform has named, and what is refused."""

import pytest

from katabox.errors import InputError
from katabox.workspace import handin
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    STARTER,
    TESTS,
    WRONG,
    as_bytes,
    doubts_of,
    planned,
    ticket,
    totals,
    under,
    works_of,
    zipped,
)

FULL, SIXTY = zipped(ticket()), zipped(ticket(tests=FIRST_TEST))
WRAPPERS = pytest.mark.parametrize("wrapper", ["", "Week 1/", "Lottery (File responses)/inner/"])


def handed_in(name, tests=TESTS, history=""):
    log = {".katabox/history/ticket.jsonl": history} if history else {}
    return handin.zipped(handin.Handin(name, as_bytes(ticket(RIGHT, tests, "ticket/") | log)))


@WRAPPERS
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Ada.zip": FULL, "Bo.tgz.zip": SIXTY}, {"Ada": 100, "Bo.tgz": 60}),
        ({"Ada.zip": SIXTY, "Ada(1).zip": FULL, "Bo (1).zip": SIXTY}, {"Ada": 100, "Bo": 60}),
        ({"Student 1.zip": FULL, "Student 2.zip": SIXTY}, {"Student 1": 100, "Student 2": 60}),
        ({"Al (101).zip": FULL, "Al (102).zip": SIXTY}, {"Al (101)": 100, "Al (102)": 60}),
        ({"7B - Al.zip": FULL, "7C - Al.zip": SIXTY}, {"7B - Al": 100, "7C - Al": 60}),
        ({"Lee - Al.zip": FULL, "Lee - Bo.zip": SIXTY}, {"Al": 100, "Bo": 60}),
        ({"Week 1 - Al.zip": FULL, "Week 1 - Bo.zip": SIXTY}, {"Al": 100, "Bo": 60}),
        ({"Lottery - Al.py": RIGHT, "Lottery - Bo.py": RIGHT}, {"Al": 60, "Bo": 60}),
        ({"ticket - Al.py": RIGHT, "tests - Al.py": TESTS, "Bo.zip": FULL}, {"Al": 100, "Bo": 100}),
        ({"Al.zip": SIXTY, "Al - tests.py": TESTS, "Bo - x.zip": SIXTY}, {"Al": 100, "Bo": 60}),
        ({"Al.zip": FULL, **ticket(folder="Al/"), "Bo.zip": SIXTY}, {"Al": 100, "Bo": 60}),
        ({"Al.zip": SIXTY, **ticket(folder="Al/")}, {"Al": 100, "Al (2)": 60}),
        (
            {"#1 Al/ticket.py": RIGHT, "Bo.zip": FULL, "Potter/ticket.py": RIGHT},
            {"#1 Al": 60, "Bo": 100, "Potter": 60},
        ),
        ({"al_2026_10_w.zip": FULL, "bo_2026_10_w.zip": SIXTY}, {"al_2026": 100, "bo_2026": 60}),
        ({"w_26_10_al.zip": FULL, "w_26_10_bo.zip": SIXTY}, {"w_26_10_al": 100, "w_26_10_bo": 60}),
        ({"Al/ticket.py": RIGHT, "Bo/": ""}, {"Al": 60, "Bo": 0}),
        ({"submission_101/ticket.py": RIGHT, "submission_102/ticket.py": RIGHT}, None),
        (
            {"a.zip": handed_in("Zoë"), "a(1).zip": handed_in("Bo", FIRST_TEST)},
            {"Bo": 60, "Zoë": 100},
        ),
        (
            {"Al.zip": handed_in("Al", FIRST_TEST), "Al(1).zip": handed_in("Al"), "Bo.zip": FULL},
            {"Al": 100, "Bo": 100},
        ),
        (
            {"a.zip": handed_in("Al"), "b.zip": handed_in("Al", FIRST_TEST)},
            {"Al": 100, "Al (2)": 60},
        ),
    ],
)
def test_students_by_the_names_of_their_files(files, expected, wrapper):
    expected = expected or {name.partition("/")[0]: 60 for name in files}
    assert totals(planned(under(wrapper, files))) == expected


def test_history_tells_a_resubmission_from_a_namesake():
    first, other = '{"time": 1}\n', '{"time": 2}\n'
    files = {
        "Al.zip": handed_in("Al", history=first + '{"time": 3}\n'),
        "Al(1).zip": handed_in("Al", FIRST_TEST, first),
        "Al(2).zip": handed_in("Al", FIRST_TEST, other),
    }
    plan = planned(files)
    assert sorted(totals(plan).values()) == [60, 100]
    assert "2 submissions have the name Al" in doubts_of(plan)


def test_zips_that_are_merged_by_their_names_are_a_doubt():
    plan = planned({"Al.zip": SIXTY, "Al(1).zip": FULL, "Bo.zip": FULL})
    assert "Al(1).zip and Al.zip were taken as one student's" in doubts_of(plan)


@pytest.mark.parametrize(
    ("path", "row"),
    [
        ("Bo Li_7_assignsubmission_file/a.zip", "Bo Li"),
        ("libo_7_1_a.zip", "libo_7"),
        ("Bo Li/a.zip", "Bo Li"),
    ],
)
def test_the_platforms_name_wins_and_a_mismatch_is_reported(path, row):
    assert not doubts_of(planned({path: handed_in("Bö Li")}))
    plan = planned({path: handed_in("Ada")})
    assert totals(plan) == {row: 100}
    assert "names its student as Ada" in doubts_of(plan)


def test_one_hand_in_is_a_class_of_one():
    assert totals(planned(handed_in("Ada"))) == {"Ada": 100}


@WRAPPERS
@pytest.mark.parametrize(
    "files",
    [
        {"ticket.py": RIGHT, "ticket(1).py": WRONG},
        {"ticket.py": RIGHT, "ticket (1).py": WRONG, "ticket (2).py": STARTER},
        {"ticket.zip": FULL, "ticket(1).zip": SIXTY},
        {"Lottery.zip": FULL, "Lottery(1).zip": SIXTY, "Lottery(2).zip": SIXTY},
        {"ticket_ada.py": RIGHT, "ticket_bo.py": WRONG},
        {"Ada Lovelace.py": RIGHT, "Bo Li.py": WRONG},
    ],
)
def test_a_class_is_never_graded_as_one_student(files, wrapper):
    for download in (under(wrapper, files), zipped(under(wrapper, files))):
        with pytest.raises(InputError, match="kata handin"):
            planned(download)


def test_a_folder_that_may_hold_two_students_is_a_doubt():
    plan = planned({f"{folder}/ticket.py": RIGHT for folder in ("7B/al", "7B/bo", "cy")})
    assert "Is this more than one student?" in doubts_of(plan)


def test_a_student_with_many_tries_is_no_class():
    tries = {f"ticket_{word}.py": WRONG for word in ("try", "works", "mine")}
    assert totals(planned(under("al/", ticket() | tries) | {"bo.zip": SIXTY})) == {
        "al": 100,
        "bo": 60,
    }


def test_a_hand_in_under_a_friends_name_is_a_doubt():
    copy = handed_in("Ada", history="1\n")
    plan = planned({"Ada.zip": copy, "Bo.zip": copy, "Cy.zip": FULL})
    assert "Bo.zip is theirs by the name inside it." in doubts_of(plan)


def test_files_without_an_owner_are_refused_beside_those_with_one():
    plan = planned({"Ada.zip": FULL, "ticket.py": RIGHT, "ticket(1).py": WRONG, "list.csv": ""})
    assert totals(plan) == {"Ada": 100}
    assert "whose they are: ticket(1).py, ticket.py. Have each student" in doubts_of(plan)
    assert "list.csv" in plan.notes[1].text


@pytest.mark.parametrize(
    "files",
    [
        ticket(),
        ticket(folder="work/ticket/"),
        {"src/ticket.py": RIGHT, "tests/test_ticket.py": TESTS},
        ticket(WRONG) | {"ticket (1).py": RIGHT},
        ticket(WRONG, folder="v1/") | ticket(folder="v2/"),
        {"code.zip": zipped({"ticket.py": RIGHT}), "tests.zip": zipped({"tests.py": TESTS})},
        ticket(folder="lottery/") | {"pictures/me.png": ""},
    ],
)
def test_a_class_of_one_is_not_taken_apart(files):
    for wrapper in ("", "submissions/"):
        assert totals(planned(under(f"{wrapper}ada/", files))) == {"ada": 100}


@pytest.mark.parametrize(
    "files", [ticket(folder="ticket/"), ticket(folder="x/") | {"katabox.toml": ""}]
)
def test_one_students_workspace_is_no_class(files):
    with pytest.raises(InputError, match="one student's work"):
        planned(files)


def test_a_class_in_which_nobody_has_worked():
    files = ticket(STARTER, FIRST_TEST, "ada/")
    assert totals(planned(files)) == totals(planned(files, "ticket")) == {"ada": 0}
    assert "Only untouched starters" in doubts_of(planned(files))


@pytest.mark.parametrize("wrapper", ["class/", "Week 1/", "Downloads/submissions/"])
def test_a_wrapped_class_in_which_one_student_sent_code(wrapper):
    files = ticket(folder="ada/") | {"bo/essay.docx": ""}
    assert totals(planned(under(wrapper, files))) == {"ada": 100, "bo": 0}


def test_a_lone_student_who_may_be_a_class_is_a_doubt():
    plan = planned(under("7B/", ticket(folder="ada/") | {"bo/essay.docx": ""}))
    assert "7B was graded as one student, but holds ada, bo" in doubts_of(plan)
    assert not doubts_of(planned(under("ada/", ticket(folder="src/") | {"pictures/a.png": ""})))


def test_a_zip_joins_the_folder_of_exactly_its_name():
    files = {"Al/ticket.py": RIGHT, "al/ticket.py": RIGHT, "al.zip": zipped({"tests.py": TESTS})}
    assert totals(planned(files)) == {"Al": 60, "al": 100}


@pytest.mark.parametrize("file", ["essay.docx", "Untitled0.ipynb", "screenshot.png"])
def test_a_named_student_who_sent_no_code_has_a_row(file):
    plan = planned(under("Al - ", ticket()) | {f"Bo Li - {file}": "", "7B - marks.csv": ""})
    assert totals(plan) == {"Al": 100, "Bo Li": 0}
    assert file in doubts_of(plan)


def test_a_notebook_without_an_owner_is_a_doubt_and_a_worksheet_is_none():
    plan = planned({"Al.zip": FULL, "Bo.ipynb": "{}", "Lottery - rubric.pdf": ""})
    assert totals(plan) == {"Al": 100}
    assert "Bo.ipynb" in doubts_of(plan)
    assert "rubric" not in doubts_of(plan)


@pytest.mark.parametrize("out", ["", "grades/"])
def test_an_output_folder_is_never_a_student(out):
    results = {".katabox-checks/1.json": "", "feedback.zip": zipped({}), "feedback/ada.html": ""}
    results |= {"earlier/1/feedback.zip": zipped({}), "grades (new).csv": ""}
    released = dict.fromkeys(["0.1/grades.csv", "0.1/grades.json", "0.1/report.html"], "")
    plan = planned(
        ticket(folder="ada/") | under("bo/", ticket() | results) | under(out, results) | released
    )
    assert list(works_of(plan)) == ["ada", "bo"]
    assert not plan.notes


@pytest.mark.parametrize("others", [{}, {"Bo - ticket.py": RIGHT}])
@pytest.mark.parametrize("name", ["Al Li", "al2"])
@pytest.mark.parametrize(
    "files",
    [
        {"lottery.zip": zipped({"ticket.py": RIGHT}), "checks.zip": zipped({"tests.py": TESTS})},
        {"lottery.zip": zipped({"ticket.py": RIGHT}), "tests.py": TESTS},
        {"lottery.py": RIGHT, "checks.py": TESTS},
    ],
)
def test_files_that_complete_each_other_are_one_students(files, name, others):
    plan = planned(under(f"{name} - ", files) | others)
    assert totals(plan) == {name: 100} | ({"Bo": 60} if others else {})


def test_zips_that_may_be_one_students_two_tries_are_a_doubt():
    plan = planned({"Al - lottery.zip": SIXTY, "Al - again.zip": FULL, "Bo.zip": FULL})
    assert "Al - again and Al - lottery have a row each" in doubts_of(plan)
    assert not doubts_of(planned({"7B - Al.zip": FULL, "7B - Bo.zip": FULL, "Cy.zip": FULL}))


def test_numbered_copies_in_a_lone_folder_may_be_a_class():
    copies = {"ticket.py": RIGHT, "ticket (1).py": WRONG}
    with pytest.raises(InputError, match="kata handin"):
        planned(under("Week 1/", copies))
    assert "Lottery was graded as one student" in doubts_of(planned(under("Lottery/", copies)))


def test_a_date_with_dots_begins_with_the_day():
    tries = {"30.9.2026 8.01": WRONG, "2.10.2026 8.01": RIGHT}
    plan = planned({f"1-2 - Al - {date}/ticket.py": code for date, code in tries.items()})
    assert (totals(plan), doubts_of(plan)) == ({"Al": 60}, "")
