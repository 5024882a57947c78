"""Which of one student's files are graded, and what is said about it."""

import pytest

from katabox.packs.lesson import lesson_of
from katabox.tutorial import TUTORIAL
from tests.checking import lesson
from tests.classroom.downloads import (
    FIRST_TEST,
    FIZZBUZZ,
    RIGHT,
    STARTER,
    TESTS,
    WRONG,
    doubts_of,
    notes_of,
    planned,
    ticket,
    totals,
    under,
    works_of,
    zipped,
)

OLD_TESTS = FIRST_TEST + "\ndef test_wrong():\n    assert ticket(12, 1, 0) == 5\n"
USES_HELPER = "from pairs import *\n"


def class_with(files, *katas):
    return planned(under("ada/", files) | ticket(folder="bo/"), *katas)


def attempts(*versions):
    files = {}
    for number, version in enumerate(versions, 1):
        files |= under(f"Lee, Ada - 7/Revision {number} - On time/", version)
    return planned(files)


def work_in(plan):
    return next(iter(works_of(plan).values()))["ticket"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("ticket.py", "ticket (1).py"),
        ("ticket.py", "ticket(1).py"),
        ("ticket.py", "Ticket 2.py"),
        ("ticket (9).py", "ticket (10).py"),
        ("ticket (1).py", "ticket (1) (1).py"),
        ("ticket.py.txt", "ticket.py (1).txt"),
        ("ticket/ticket.py", "ticket (1)/ticket.py"),
        ("v9/ticket.py", "v10/ticket.py"),
    ],
)
@pytest.mark.parametrize("old", [WRONG, STARTER], ids=["first attempt", "starter"])
def test_a_later_copy_counts(earlier, later, old):
    plan = class_with({earlier: old, later: RIGHT, "test_ticket.py": TESTS})
    assert totals(plan)["ada"] == 100
    assert f"{later} was graded, and not {earlier}" in notes_of(plan, "ada")
    assert not doubts_of(plan)


@pytest.mark.parametrize(
    "starter",
    [
        STARTER,
        "# By Ada\r\n" + STARTER.replace("\n", "\r\n"),
        "\ufeff" + STARTER,
        "",
        "def ticket(a): pass",
    ],
)
def test_an_untouched_starter_never_beats_work(starter):
    assert work_in(attempts(ticket(), ticket(starter, FIRST_TEST))) == ticket()
    copies = {"ticket (1).py": starter, "test_ticket (1).py": FIRST_TEST}
    assert work_in(class_with(ticket() | copies)) == ticket()


def test_the_latest_attempt_counts_even_when_it_is_worse():
    assert work_in(attempts(ticket(), ticket("def ticket(:"))) == ticket("def ticket(:")


@pytest.mark.parametrize(
    "other",
    ["ticket - Copy.py", "ticket_final.py", "old/ticket.py", "backup (2)/ticket.py", "a/ticket.py"],
)
def test_a_choice_that_nothing_settles_is_a_doubt(other):
    plan = class_with(ticket() | {other: WRONG})
    assert work_in(plan) == ticket()
    assert f"ticket.py was graded, and not {other}: it is not certain" in doubts_of(plan)


def test_a_copy_beside_the_work_brings_none_of_its_tests():
    old = ticket(WRONG, OLD_TESTS, "ticket/monday/") | {"ticket/monday/test_more.py": OLD_TESTS}
    assert work_in(class_with(ticket(folder="ticket/") | old)) == ticket()
    packed = {"ticket/before.zip": zipped(ticket(WRONG, OLD_TESTS))}
    assert work_in(class_with(ticket(folder="ticket/") | packed)) == ticket()


@pytest.mark.parametrize(
    "name",
    [
        "ticket_final.py",
        "Ticket.PY",
        "main.py",
        "Ada's ticket #2?.py",
        "ticket.txt",
        "ticket",
        "ticket.py.py",
    ],
)
@pytest.mark.parametrize("beside", [{}, {"ticket.py": STARTER}], ids=["alone", "beside a starter"])
def test_code_under_another_name(name, beside):
    plan = class_with({name: RIGHT, "test_ticket.py": TESTS} | beside)
    assert work_in(plan) == ticket()
    assert f"{name} was graded as ticket.py" in notes_of(plan, "ada")


@pytest.mark.parametrize(
    "name", ["tests.py", "ticket tests.py", "TestTicket.py", "test.py", "check.py"]
)
@pytest.mark.parametrize(
    "beside", [{}, {"test_ticket.py": FIRST_TEST}], ids=["alone", "beside a starter"]
)
def test_tests_under_another_name(name, beside):
    plan = class_with({"ticket.py": RIGHT, name: TESTS} | beside)
    assert totals(plan)["ada"] == 100
    assert f"{name} was graded as test_ticket.py" in notes_of(plan, "ada")


def test_tests_under_another_name_add_to_the_test_file():
    work = work_in(class_with(ticket(tests=OLD_TESTS) | {"tests.py": TESTS}))
    assert work == ticket(tests=OLD_TESTS) | {"test_tests.py": TESTS}


@pytest.mark.parametrize(
    ("file", "written", "read"),
    [
        ("final.py", "from final import ticket", "from ticket import ticket"),
        ("final.py", "import os, final  # mine", "import os, ticket as final  # mine"),
        ("final.py", "import final as f", "import ticket as f"),
        ("Ticket.py", "from Ticket import *", "from ticket import *"),
        ("src/ticket.py", "from src.ticket import ticket", "from ticket import ticket"),
        ("src/ticket.py", "from src import ticket", "import ticket as ticket"),
        ("ticket.py", "from .ticket import ticket", "from ticket import ticket"),
        ("ticket/ticket.py", "from ticket import ticket", "from ticket import ticket"),
        ("katabox/katas/ticket.py", *["from katabox.katas.ticket import ticket"] * 2),
    ],
)
def test_tests_import_the_code_under_its_other_name(file, written, read):
    body = "\r\ndef test_it():\r\n    assert True\r\n"
    work = work_in(class_with({file: RIGHT, "tests/test_ticket.py": written + body}))
    assert sorted(work.values()) == sorted([RIGHT, read + body])


def test_a_dotted_import_and_old_line_ends():
    tests = TESTS.replace("from ticket import ticket", "import os\nimport src.ticket")
    tests = tests.replace("assert ticket", "assert src.ticket.ticket").replace("\n", "\r")
    assert totals(class_with({"src/ticket.py": RIGHT, "test_ticket.py": tests}))["ada"] == 100


@pytest.mark.parametrize("files", [ticket(STARTER, RIGHT + TESTS), ticket(TESTS, RIGHT)])
def test_code_that_is_only_in_the_test_file_is_a_doubt(files):
    assert "test_ticket.py defines the kata itself" in doubts_of(class_with(files))


def test_copies_that_differ_only_in_indentation_differ():
    plan = class_with(
        {"ticket.py": RIGHT.replace("    return 5", "return 5"), "ticket(1).py": RIGHT}
    )
    assert "and not ticket.py" in notes_of(plan, "ada")


def test_data_that_could_not_be_written_beside_the_work_is_left_out():
    files = {"ticket.py": RIGHT, "x/test_ticket.py": TESTS, "a.txt": "1"}
    assert work_in(class_with(files | {"X": "", "A.TXT": "12", "y" * 300: ""})) == files


def test_the_code_that_the_tests_import_is_the_one_meant():
    tests = TESTS.replace("from ticket import", "from ticket_final import")
    assert tests != TESTS
    assert totals(class_with(ticket(WRONG, tests) | {"ticket_final.py": RIGHT}))["ada"] == 100


def test_a_helper_that_defines_the_function_is_no_rival():
    files = ticket(USES_HELPER) | {"pairs.py": RIGHT}
    plan = class_with(files)
    assert (work_in(plan), notes_of(plan, "ada")) == (files, "")


def test_a_helper_and_data_come_from_the_latest_attempt_that_has_them():
    first = ticket(USES_HELPER) | {"pairs.py": WRONG, "cases.csv": "old", "test_more.py": TESTS}
    second = {"pairs.py": RIGHT, "cases.csv": "new"}
    plan = attempts({"a.zip": zipped(under("ticket/", first))}, second)
    assert work_in(plan) == first | second
    assert "(Revision 1) was graded: no later attempt has work in" in notes_of(plan, "Lee, Ada")


def test_renamed_tests_replace_those_of_the_attempt_before():
    for old, new in [("tests.py", "test_ticket.py"), ("test_ticket.py", "test_ticket_v2.py")]:
        work = work_in(attempts({"ticket.py": RIGHT, old: OLD_TESTS}, {new: TESTS}))
        assert work == ticket()


def test_a_katas_own_folder_is_graded_as_pytest_would_run_it():
    files = {
        "ticket.py": "from parts.pairs import ticket",
        "parts/__init__.py": "",
        "parts/pairs.py": RIGHT,
        "test_ticket.py": FIRST_TEST,
        "test_pairs.py": "import os\ndef test_os(): assert os",
        "tests/test_ticket.py": TESTS,
        "tests/conftest.py": "import pytest",
        "tests/cases/case-1.txt": "1",
        "tests/cases/case-2.txt": "2",
    }
    plan = class_with(under("ticket/", files))
    assert work_in(plan) == files
    assert not doubts_of(plan)


def test_tests_kept_apart_bring_their_conftest():
    files = {"src/ticket.py": RIGHT, "tests/test_ticket.py": TESTS, "conftest.py": "x = 1"}
    assert work_in(class_with(files)) == ticket() | {"conftest.py": "x = 1"}


def test_loose_files_are_sorted_out_by_kata():
    fizzbuzz = {"fizzbuzz.py": FIZZBUZZ, "test_fizzbuzz.py": lesson("fizzbuzz").first_test}
    own = ticket(USES_HELPER) | {"pairs.py": RIGHT, "test_more.py": TESTS}
    assert works_of(class_with(own | fizzbuzz))["ada"] == {"ticket": own, "fizzbuzz": fizzbuzz}


def test_one_file_may_hold_two_katas():
    works = works_of(class_with({"homework.py": RIGHT + FIZZBUZZ}))["ada"]
    assert works == {kata: {f"{kata}.py": RIGHT + FIZZBUZZ} for kata in ("ticket", "fizzbuzz")}


@pytest.mark.parametrize("name", ["scratch.py", "ticket.ipynb", "Ticket.docx", "ticket/try_it.py"])
def test_a_file_that_is_passed_over_is_named(name):
    plan = class_with(ticket(folder="ticket/") | {name: "print(1)", "photo.jpg": ""})
    assert doubts_of(plan) == f"Not recognised as part of a kata, so not graded: {name}."


def test_merely_starting_another_kata_halves_nobodys_total():
    started = {"bowling/bowling.py": lesson("bowling").starter}
    started["bowling/test_bowling.py"] = '"""By Ada."""\n' + lesson("bowling").first_test
    plan = class_with(ticket(folder="ticket/") | started)
    assert (totals(plan), notes_of(plan, "ada")) == ({"ada": 100, "bo": 100}, "")


def test_the_tutorial_is_neither_graded_nor_mentioned():
    done = lesson_of(TUTORIAL).supplied_work(TUTORIAL.text("solution.py"))
    plan = class_with(ticket(folder="ticket/") | under("tutorial/", done))
    assert (totals(plan), notes_of(plan, "ada")) == ({"ada": 100, "bo": 100}, "")


def test_a_stray_program_with_a_common_name_in_it_makes_no_kata_count():
    plan = class_with(ticket() | {"snake.py": "class Game:\n    size = 3\ndef score(): return 1"})
    assert totals(plan) == {"ada": 100, "bo": 100}
    assert "work on bowling, word_ladder, which is not graded" in notes_of(plan, "ada")


def test_work_on_another_kata_counts_with_a_warning_unless_katas_are_named():
    files = ticket() | {"fizzbuzz.py": FIZZBUZZ}
    assert "fizzbuzz counts in every total, though only 1 of 2" in doubts_of(class_with(files))
    named = class_with(files, "ticket")
    assert totals(named) == {"ada": 100, "bo": 100}
    assert notes_of(named, "ada") == "There is also work on fizzbuzz, which is not graded."


@pytest.mark.parametrize("mark", ["katabox.toml", ".katabox/history/ticket.jsonl"])
def test_attempts_that_were_set_aside_are_never_graded(mark):
    aside = ticket(folder="attempts/ticket-1/") | {mark: ""}
    plan = class_with(ticket(WRONG, folder="ticket/") | aside)
    assert (work_in(plan), notes_of(plan, "ada")) == (ticket(WRONG), "")
    plan = class_with(ticket(STARTER, FIRST_TEST, "ticket/") | aside)
    assert work_in(plan) == ticket(STARTER, FIRST_TEST)
    assert "was set aside in attempts/" in doubts_of(plan)


def test_the_first_test_of_an_earlier_release_is_not_work():
    first_test = (
        "from bowling import score\n\n\ndef test_ordinary_frames_score_their_pins():\n"
        "    assert score([9, 0] * 10) == 90\n"
    )
    started = {"bowling.py": lesson("bowling").starter, "test_bowling.py": first_test}
    assert [each.id for each in class_with(ticket() | started).lessons] == ["ticket"]


@pytest.mark.parametrize("name", ["ticket.py", "main.py"])
@pytest.mark.parametrize("beside", [{}, {"test_ticket.py": FIRST_TEST}])
def test_tests_that_are_only_in_the_code_file_are_a_doubt(name, beside):
    both = {name: RIGHT + TESTS.partition("\n")[2]}
    assert f"{name} has tests in it" in doubts_of(class_with(both | beside))
    assert not doubts_of(class_with(both | {"test_ticket.py": TESTS}))


def test_a_copy_number_against_the_platforms_order_is_a_doubt():
    plan = planned({"al_1_5_ticket (1).py": WRONG, "al_1_6_ticket.py": RIGHT})
    assert "ticket.py was uploaded after ticket (1).py" in doubts_of(plan)
    assert not doubts_of(planned({"al_1_5_ticket.py": WRONG, "al_1_6_ticket (1).py": RIGHT}))
