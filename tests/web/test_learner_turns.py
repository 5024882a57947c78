"""Several students at one browser: each finds, and hands in, only their own work."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from katabox.web.page import with_assignment
from katabox.workspace.handin import unzipped
from tests.web.learning import (
    assert_accessible,
    banner,
    become,
    editor,
    open_file,
    open_kata,
    press,
    save_to_file,
    student,
    text_in,
    wait_until_saved,
)
from tests.web.test_learner import assignment_of
from tests.web.test_learner_storage import NO_PYTHON

TITLES = {"ticket": "Lottery ticket", "fizzbuzz": "FizzBuzz"}
IS_LEAVING_QUERIED = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


@pytest.fixture
def open_class_page(open_page, watch, page_file, tmp_path):
    """Open a class page in one more tab of one browser."""
    context = open_page("about:blank").context

    def opened(title, *katas, script=NO_PYTHON):
        file = tmp_path / f"{title} with {len(katas)}.html"
        if not file.exists():
            assignment = assignment_of(*katas, title=title)
            file.write_bytes(with_assignment(page_file.read_bytes(), assignment))
        tab = context.new_page()
        tab.add_init_script(script)
        return watch.visit(tab, file.as_uri())

    return opened


def write(tab, kata, code):
    open_kata(tab, TITLES[kata])
    assert "NotImplementedError" in text_in(tab, f"{kata}.py")
    editor(tab, f"{kata}.py").fill(code)
    wait_until_saved(tab)


def code_in(file):
    handin = unzipped(file.read_bytes())
    code = [handin.files.get(f"{kata}/{kata}.py", b"").decode() for kata in TITLES]
    return list(handin.names), list(filter(None, code))


def test_two_students_take_turns_over_two_assignments(open_class_page, tmp_path):
    tab = open_class_page("Week 1", "ticket")
    tab.get_by_role("link", name="Start the first kata").click()
    expect(tab.get_by_text("not a password")).to_be_visible()
    become(tab, "Ada Byron")
    write(tab, "ticket", "# Ada, week 1")
    other = open_class_page("Week 1", "ticket")
    expect(other.get_by_role("heading", level=1)).to_have_text("Who is working?")
    other.get_by_label("Your name").fill(" ada  BYRON")
    other.keyboard.press("Enter")
    expect(other.get_by_role("dialog")).to_contain_text("has been here before")
    press(other, "Cancel")
    assert_accessible(other)
    become(other, "李明")
    write(other, "ticket", "# Ming, week 1")
    tab.reload()
    expect(student(tab)).to_have_text("Ada Byron")
    assert text_in(tab, "ticket.py") == "# Ada, week 1"

    week2 = open_class_page("Week 2", "ticket", "fizzbuzz", script="")
    week1 = open_class_page("Week 1", "ticket", "fizzbuzz", script="")  # With a kata more.
    saved = {}
    for name, first in {"李明": "Ming", "Ada Byron": "Ada"}.items():
        become(week2, name)
        write(week2, "ticket", f"# {first}, week 2")
        become(week1, name)
        for week, page in {1: week1, 2: week2}.items():
            saved[first, week] = file = save_to_file(page, tmp_path)
            assert file.name.startswith(f"{name.replace(' ', '-')}-Week-{week}")
            assert code_in(file) == ([name], [f"# {first}, week {week}"])

    assert week1.evaluate(IS_LEAVING_QUERIED)  # Nobody has said that the downloads arrived.
    open_file(week1, saved["Ming", 2])
    press(week1, "Carry on as 李明")
    week1.get_by_role("button", name="Open it").click()
    banner(week1, "Opened the work of 李明, in Week 2")
    press(week1, "Week 1")
    expect(week1.get_by_role("heading", level=1)).to_have_text("Week 1")
    assert code_in(save_to_file(week1, tmp_path)) == (["李明"], ["# Ming, week 1"])

    become(week2, "Cy", "Di")
    write(week2, "fizzbuzz", "# The pair")
    open_file(week2, saved["Ada", 2])
    press(week2, "Add it to the work of Cy and Di")
    week2.get_by_role("button", name="Open it").click()
    banner(week2, "Opened the work of Ada Byron")
    both = ["# Ada, week 2", "# The pair"]
    assert code_in(save_to_file(week2, tmp_path)) == (["Cy", "Di"], both)


@pytest.mark.parametrize("is_kept", [True, False])
def test_leaving_is_queried_only_if_work_in_no_file_may_be_cleared(is_kept, open_class_page):
    answer = f"navigator.storage.persist = async () => {str(is_kept).lower()};"
    tab = open_class_page("Week 1", "ticket", script=NO_PYTHON + answer)
    become(tab, "Ada")
    assert not tab.evaluate(IS_LEAVING_QUERIED)
    write(tab, "ticket", "# Typed")
    assert tab.evaluate(IS_LEAVING_QUERIED) is not is_kept


def test_a_name_is_corrected_and_a_partner_joins_one_assignment_only(open_class_page):
    week1, week2 = open_class_page("Week 1", "ticket"), open_class_page("Week 2", "ticket")
    become(week1, "Adda")
    write(week1, "ticket", "# Alone")
    student(week1).click()
    week1.get_by_text("Correct the name Adda").click()
    week1.get_by_label("Your name").last.fill("Ada")
    press(week1, "Change it")
    expect(student(week1)).to_have_text("Ada")

    become(week1, "Bo", "Ada")
    press(week1, "Bring it")
    open_kata(week1, "Lottery ticket")
    expect(editor(week1, "ticket.py")).to_have_text("# Alone")
    week2.reload()
    expect(week2.locator(".who .large")).to_have_text(["Ada", "Bo and Ada"])
    become(week2, "Bo", "Ada")
    open_kata(week2, "Lottery ticket")
    expect(editor(week2, "ticket.py")).to_contain_text("NotImplementedError")
