"""What release 0.2.0's page stored or handed out, opened through today's screens."""

import json
import shutil

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.released.releases import SECOND
from tests.web import teaching
from tests.web.learning import banner, become, editor, open_kata, press, text_in

# Every table of its IndexedDB, and its localStorage, after real use.
STORAGE = (SECOND / "browser.json").read_text(encoding="utf-8")
RESTORE = """(text) => new Promise((done, fail) => {
  const revived = (_, it) => {
    if (it?.Uint8Array !== undefined) return new TextEncoder().encode(it.Uint8Array);
    return it?.Map ? new Map(it.Map) : it;
  };
  const stored = JSON.parse(text, revived);
  Object.assign(localStorage, stored.localStorage);
  const request = indexedDB.open("katabox", stored.version);
  request.onupgradeneeded = () => {
    for (const [name, rows] of Object.entries(stored.tables)) {
      const table = request.result.createObjectStore(name);
      for (const [key, value] of rows) table.put(value, key);
    }
  };
  request.onsuccess = () => done(request.result.close());
  request.onerror = () => fail(request.error);
})"""


@pytest.fixture
def open_with_old_storage(open_page, watch, tmp_path):
    """Pages that are opened from a disk share their storage, so an empty one can fill it."""
    (empty := tmp_path / "empty.html").write_text("<!doctype html>")
    page = open_page(empty.as_uri())
    page.evaluate(RESTORE, STORAGE)
    return lambda file: watch.visit(page, file.as_uri())


def card(page, title):
    page.get_by_role("link", name="Katas", exact=True).click()
    return page.get_by_role("list").get_by_role("link", name=title)


def assert_has_the_assignments_work(page):
    """It has no name on it, so it is offered to whoever comes first."""
    become(page, "Ada")
    banner(page, "earlier work with no name on it (Lottery ticket)")
    press(page, "Yes, it is mine")
    expect(page.get_by_role("heading", level=1)).to_have_text("Week 1")
    expect(card(page, "Lottery ticket")).to_contain_text("Passed")
    open_kata(page, "Lottery ticket")
    expect(page.get_by_text("A lottery ticket shows three integers")).to_be_visible()
    expect(editor(page, "ticket.py")).to_contain_text("# For week 1")


def test_the_opened_assignment_and_the_theme_are_still_there(open_with_old_storage, page_file):
    page = open_with_old_storage(page_file)
    expect(page.get_by_role("button", name="Dark colours", pressed=True)).to_be_visible()
    assert_has_the_assignments_work(page)
    open_kata(page, "The roller coaster")
    expect(page.get_by_text("A test is a small function")).to_be_visible()


@pytest.mark.parametrize("katas", ["ticket,elevenish", "ticket,elevenish,bowling"])
def test_a_class_page_that_is_made_again_finds_the_old_ones_work(
    katas, open_with_old_storage, kata, tmp_path
):
    week = shutil.copy(SECOND / "class-page.html", tmp_path / "week.html")
    assert kata("assign", "--katas", katas, "--title", "Week 1", "--out", week)[0] == 0
    assert_has_the_assignments_work(open_with_old_storage(week))


def test_work_history_attempts_and_the_shelf_are_still_there(
    open_with_old_storage, page_file, kata, tmp_path
):
    page = open_with_old_storage(page_file)
    press(page, "Learner Two")
    press(page, "All the katas")
    expect(page.get_by_text("changed since")).to_be_visible()
    for title, record in {
        "Lottery ticket": ["Passed", "3 steps", "test first", "2 hints"],
        "Elevenish": ["1 step", "attempt 2", "solution seen"],
        "FizzBuzz": ["1 step", "attempt 2", "1 hint"],
    }.items():
        for words in record:
            expect(card(page, title)).to_contain_text(words)

    with page.expect_download() as download:
        press(page, "Save to a file")
    assert download.value.suggested_filename.startswith("Learner-Two")
    assert kata("init", tmp_path / "home", "--from", download.value.path()).status == 0
    for (space, name), content in json.loads(STORAGE)["tables"]["files"]:
        if space == "built-in" and not name.startswith(".katabox/"):
            assert (tmp_path / "home" / name).read_bytes() == content["Uint8Array"].encode()

    open_kata(page, "FizzBuzz")
    assert text_in(page, "fizzbuzz.py") == "# Café: typed, and never checked"
    press(page, "Replay")
    page.get_by_label("Attempt").select_option("1")
    expect(page.get_by_role("dialog")).to_contain_text("return 'first attempt'")
    press(page, "Close")

    page.get_by_role("link", name="Katas", exact=True).click()
    press(page, "Work that was set aside")
    expect(page.get_by_role("dialog")).to_contain_text("Before handin.zip was opened")
    press(page, "Bring it back")
    expect(page.get_by_text("The earlier work is back")).to_be_visible()
    open_kata(page, "FizzBuzz")
    assert text_in(page, "fizzbuzz.py") == "# Set aside"


def test_a_teacher_grades_an_old_hand_in_with_the_old_class_page(page):
    teaching.press(page, "For teachers")
    teaching.press(page, "Grade a class")
    teaching.choose(page, "Open the assignment", SECOND / "class-page.html")
    expect(page.get_by_role("main")).to_contain_text("Week 1")
    teaching.choose(page, "Choose the zip", SECOND / "assigned-handin.zip")
    teaching.press(page, "Grade 1 student")
    ((name, (ticket, *_)),) = teaching.scores_shown(page).items()
    assert name == "Learner One"
    assert float(ticket) > 0
