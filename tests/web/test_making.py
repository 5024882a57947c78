"""Making katas in the page, from a teacher's exercises to a student's grade."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.classroom.downloads import write
from tests.web import learning
from tests.web.learning import assert_accessible, editor
from tests.web.making import COURSE, FARE, GRADE, HANGS
from tests.web.teaching import choose, drop, press, saved, scores_shown

PATIENCE = 180_000
CHROMEBOOK = {"width": 1366, "height": 650}
STORED_FILES = """() => new Promise((resolve) => {
  indexedDB.open("katabox").onsuccess = ({ target }) => {
    const request = target.result.transaction("files").objectStore("files").count();
    request.onsuccess = () => resolve(request.result);
  };
})"""
GRADE_TESTS = "from program import run\n" + "".join(
    f"\n\ndef test_{mark}():\n    assert run('{mark}') == '{'pass' if mark >= 40 else 'fail'}'\n"
    for mark in (1, 39, 40, 41, 75)
)


@pytest.fixture
def visit(open_page, page_file):
    def visited(address="#/teacher/make", file=page_file):
        page = open_page(file.as_uri() + address, viewport=CHROMEBOOK)
        page.on("filechooser", lambda _: None)  # Or a key can outrun Playwright's listening.
        page.evaluate("katabox.ready.then(() => {})")
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        return page

    return visited


def wait_until_made(page):
    status = page.locator(".teacher-foot .making-status")
    expect(status).to_have_text("Made and checked", timeout=PATIENCE)
    expect(page.get_by_role("heading", name="Inputs that count")).to_be_visible()


def warns_on_leaving(page):
    leave = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    return not page.evaluate(leave)


def row(page, title):
    return page.get_by_role("listitem").filter(has=page.get_by_role("link", name=title))


def test_a_pasted_program_is_reviewed_tried_handed_out_and_graded(visit, tmp_path):
    page = visit("#/teacher")
    press(page, "Make a kata")
    press(page, "Paste an exercise")
    page.get_by_label("Name", exact=True).fill("Exam grade")
    editor(page, "Your solution").fill(GRADE)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("has no examples")
    expect(page.get_by_label("It is a program")).to_be_checked()
    assert_accessible(page)
    page.get_by_label("Typed in run 1").fill("75")
    press(page, "Another run")
    page.keyboard.type("12")
    page.get_by_label("Capital letters").press("Space")
    press(page, "Make the kata")
    wait_until_made(page)

    page.get_by_label(re.compile(r"Let \d+ more inputs count")).press("Space")
    page.get_by_label("Assume").fill("mark < 90")
    page.keyboard.press("Enter")
    wait_until_made(page)
    expect(page.locator(".making-oddest")).to_contain_text("Typing 89 prints Pass")
    page.get_by_role("button", name="Rename").first.press("Enter")
    page.get_by_label("Its name").fill("<b>my own name</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Rename: <b>my own name</b>")).to_be_focused()
    page.get_by_role("button", name="Drop").last.press("Enter")
    expect(page.get_by_role("button", name="Put back")).to_be_focused()
    wait_until_made(page)
    press(page, "Edit the statement")
    page.get_by_label("in Markdown").fill("# Exam grade\n\nPrint Pass from 40, or else Fail.")
    page.keyboard.press("Escape")
    wait_until_made(page)
    assert_accessible(page)

    work = {"exam_grade.py": GRADE.replace("Pass", "PASS"), "test_exam_grade.py": GRADE_TESTS}
    press(page, "Try it as a student")
    expect(page.locator(".guide")).to_contain_text("Print Pass from 40")
    expect(learning.check(page, work)).to_contain_text("All four verdicts pass")
    assert page.evaluate(STORED_FILES) == 0
    page.get_by_role("link", name="Back to making it").last.press("Enter")
    press(page, "Add to an assignment")
    page.get_by_label("Title").fill("Week 1")
    expect(page.get_by_role("checkbox", name="Exam grade")).to_be_checked()
    saved(page, "Save the class page").save_as(class_page := tmp_path / "week 1.html")

    student = visit("", class_page)
    learning.open_kata(student, "Exam grade")
    expect(learning.check(student, work)).to_contain_text("All four verdicts pass")
    handed_in = learning.save_to_file(student, tmp_path)
    student.close()
    page.evaluate("location.hash = '#/teacher/grade'")
    press(page, "Use “Week 1”")
    choose(page, "Choose the zip", handed_in)
    press(page, "Grade 1 student")
    assert scores_shown(page) == {"Ada": ["100", "100"]}


def test_a_dropped_course_is_stopped_mended_saved_and_made_again_next_year(visit, tmp_path):
    write(tmp_path / "course", COURSE | {"week 0/down.py": HANGS})
    page = visit()
    assert not warns_on_leaving(page)
    drop(page, page.locator(".dropzone"), tmp_path / "course")
    expect(row(page, "down.py")).to_contain_text("Running your solution")
    press(page, "Stop")
    press(page, "Remove down.py")
    learning.press(page, "Remove")
    expect(row(page, "down.py")).to_have_count(0)
    press(page, "Make the rest")
    expect(page.get_by_text("1 of 3 exercises made")).to_be_visible(timeout=PATIENCE)
    expect(row(page, "grade.py")).to_contain_text("has no examples")
    assert_accessible(page)

    page.get_by_role("link", name="best.py").press("Enter")
    page.get_by_label("Examples", exact=True).fill("best('red') == 12\nbest('blue')")
    press(page, "Make the kata")
    wait_until_made(page)
    press(page, "Your katas")
    page.get_by_role("link", name="Bus fare").press("Enter")
    press(page, "Edit the statement")
    text = page.get_by_label("in Markdown")
    text.fill(text.input_value().replace("Under fives", "Small children"))
    press(page, "Done")
    wait_until_made(page)
    assert warns_on_leaving(page)
    saved(page, "Save my katas").save_as(file := tmp_path / "mine.katabox")
    expect(page.get_by_role("alert")).to_contain_text("do not hand it out")
    assert not warns_on_leaving(page)

    page.reload()
    choose(page, "Open katas that you saved", file)
    expect(page.get_by_text("2 of 3 exercises made")).to_be_visible()
    write(tmp_path / "course/week 1/fare", {"fare.py": FARE.replace("age < 5", "5 > age")})
    drop(page, page.locator(".dropzone"), tmp_path / "course/week 1/fare")
    press(page, "Use the new files")
    wait_until_made(page)
    page.get_by_role("checkbox").press("Space")
    write(tmp_path / "class", {"ada.py": FARE.replace("< 5", "< 5 or age == 8"), "ben.py": FARE})
    choose(page, "Their folder", tmp_path / "class")
    expect(page.get_by_text("Learnt from 1 partly wrong solution among 2")).to_be_visible(
        timeout=PATIENCE
    )
    expect(page.locator(".making-mistakes")).to_contain_text("fare(8)")
    expect(page.locator(".statement")).to_contain_text(re.compile("Small children.*assume", re.S))
