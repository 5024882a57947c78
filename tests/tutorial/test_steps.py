import json
import re

import pytest

from katabox.cli.report import report_text
from katabox.messages import Medium, joined
from katabox.tutorial import TUTORIAL, script
from katabox.tutorial.script import ALWAYS_YES, CODE_FILE, TEST_FILE, TIDY, WITH_IF, a_test
from katabox.tutorial.steps import first_step, step_of, tutorial_lesson
from katabox.workspace.git import git
from tests.checking import check
from tests.feedback.helpers import assert_fits

STARTER = tutorial_lesson().starter
ONE_TEST = f"{script.IMPORT}\n{script.TALL}\n"
TWO_TESTS = f"{ONE_TEST}{script.SHORT}\n"
FOUR_TESTS = f"{TWO_TESTS}{a_test('limit', 120)}\n{a_test('under', 119)}\n"


def do_what_the_screen_says(screen, root):
    """Find the file and the code in the very words that a learner reads."""
    task, code = re.search(r"^([^\n]*\.py[^\n]*:)\n\n(.*)\n\nSave it", screen, re.M | re.S).groups()
    file = root / re.search(r"tutorial/\w+\.py", task)[0]
    file.write_text(("" if task.startswith("Change") else file.read_text()) + f"{code}\n")


@pytest.mark.slow
def test_doing_only_what_each_step_says_ends_in_the_commit(kata, tmp_path, monkeypatch):
    assert "kata tutorial" in kata("init", tmp_path).out
    monkeypatch.chdir(tmp_path)
    screens = [kata("tutorial").out]
    while "Save it" in screens[-1] and len(screens) < 12:
        assert "tutorial" not in git(tmp_path, "log", "--format=%s")
        do_what_the_screen_says(screens[-1], tmp_path)
        screens.append(kata("check").out)
    story = [" ".join(re.match(r"\[(\w+)\] tutorial, step (\d)", s).groups()) for s in screens]
    assert ", ".join(story) == "AMBER 1, RED 2, GREEN 3, RED 4, GREEN 5, GREEN 5, GREEN 6, GREEN 7"
    assert "Committed tutorial" in screens[-1]
    assert git(tmp_path, "show", "HEAD:tutorial/tutorial.py").strip() == TIDY
    assert "0 of 25 passed" in kata("status").out
    assert "tutorial" not in json.dumps(json.loads(kata("list", "--json").out))


def checked_files(files):
    work = {name: text.encode() for name, text in files.items()}
    return check(tutorial_lesson(), work), work


def obeyed(step, files):
    old = files[step.file]
    if "change that test" in step.task:
        new = re.sub(rf"{re.escape(step.code.splitlines()[0])}\n.*", step.code, old)
    else:
        new = old + step.code if step.task.startswith(("Add", "Open")) else step.code
    return files | {step.file: f"{new}\n"}


@pytest.mark.parametrize(
    ("code", "tests", "number", "cause"),
    [
        (STARTER, ONE_TEST.replace("    assert", "assert"), 1, "indent"),
        (STARTER, ONE_TEST.replace("def test_", "def "), 1, "test_"),
        (STARTER, ONE_TEST.replace("assert ", ""), 1, "assert"),
        (STARTER, ONE_TEST.replace("True", "true"), 1, "True"),
        (STARTER, script.TALL, 1, "mport"),
        (ALWAYS_YES.replace("True", "true"), ONE_TEST, 2, "True"),
        (ALWAYS_YES.replace("True", '"True"'), ONE_TEST, 2, "text"),
        (ALWAYS_YES.replace("return True", "print(True)"), ONE_TEST, 2, "print"),
        (ALWAYS_YES, TWO_TESTS.replace("False", "True"), 3, "can_ride(100) should give False"),
        (WITH_IF, TWO_TESTS.replace("too_short", "tall_enough"), 5, "tall_enough"),
        (WITH_IF.replace("120:", "120"), TWO_TESTS, 4, "line 2"),
        (WITH_IF.replace(">=", "<="), TWO_TESTS, 4, "can_ride(150) gives False"),
        (WITH_IF.replace(">=", ">"), FOUR_TESTS, 4, "can_ride(120) gives False"),
        (WITH_IF, FOUR_TESTS.replace("119) is False", "119) is True"), 5, "test_under"),
        (TIDY.replace("return ", ""), FOUR_TESTS, 6, "return"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_a_wrong_turn_is_explained_and_led_back(code, tests, number, cause, small_screen):
    files = {CODE_FILE: code, TEST_FILE: tests}
    report, work = checked_files(files)
    step = step_of(report, work)
    assert (step.is_detour, step.number) == (True, number)
    screen = report_text(tutorial_lesson(), report, work, is_watched=True)
    assert_fits(screen, rows=20)
    assert cause in " ".join(screen.split())
    assert step.code in screen
    if step.task.startswith("Mend"):
        files[TEST_FILE] = ONE_TEST
    assert not step_of(*checked_files(obeyed(step, files))).is_detour


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        (WITH_IF, ""),
        (STARTER, f"{script.IMPORT}\n{script.SHORT}\n"),
        (STARTER, f"{script.IMPORT}\n{a_test('limit', 120)}\n"),
        (WITH_IF.replace("120", "130"), TWO_TESTS),
        (TIDY.replace("height >= 120", "120 <= height < 200"), FOUR_TESTS),
    ],
    ids=["code first", "short first", "limit first", "a wrong limit", "a limit of their own"],
)
def test_someone_who_goes_their_own_way_gets_to_the_end(code, tests, small_screen):
    files = {CODE_FILE: code, TEST_FILE: tests}
    for _ in range(9):
        report, work = checked_files(files)
        assert_fits(report_text(tutorial_lesson(), report, work, is_watched=True), rows=20)
        if (step := step_of(report, work)).is_done:
            break
        in_the_page = joined([*step.text, step.task, step.then]).text(Medium.PAGE)
        assert not re.search("`kata |Save it|editor|tutorial/", in_the_page)
        files = obeyed(step, files)
    assert step.is_done


def test_the_first_step_is_known_without_a_check():
    work = TUTORIAL.starting_files()
    assert step_of(check(tutorial_lesson(), work), work) == first_step()
