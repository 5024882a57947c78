"""Work in the browser's storage: two tabs, and storage that is full, blocked, cleared or newer."""

import re
import zipfile

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.web.learning import (
    assert_accessible,
    banner,
    editor,
    open_kata,
    pass_ticket,
    press,
    save_to_file,
    text_in,
    wait_until_saved,
)

NO_PYTHON = "window.Worker = class { postMessage() {} };"  # It never finishes loading.
DEAF = "BroadcastChannel.prototype.postMessage = () => {}; addEventListener('focus', (it) => it.stopImmediatePropagation());"  # noqa: E501
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...given) {
  if (!window.hasRoom) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, given);
};"""
BLOCKED = """for (const name of ["indexedDB", "localStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
ASK = "new Promise((done) => { const it = %s; it.onsuccess = () => done(it.result?.close?.()); })"


@pytest.fixture
def open_tab(open_page, watch, page_file):
    """Open the ticket kata in one more tab of one browser, after running a script."""
    context = open_page("about:blank").context

    def opened(script=NO_PYTHON):
        tab = context.new_page()
        tab.add_init_script(script)
        open_kata(watch.visit(tab, page_file.as_uri()), "Lottery ticket")
        return tab

    return opened


def type_code(tab, code, file="ticket.py"):
    editor(tab, file).fill(code)
    wait_until_saved(tab)


def test_before_python_loads_work_is_saved_and_follows_to_another_tab(open_tab):
    one, other = open_tab(), open_tab()
    expect(one.get_by_text("A lottery ticket shows three integers")).to_be_visible()
    expect(one.get_by_text("Python is starting")).to_be_visible()
    type_code(one, "# One")
    expect(editor(other, "ticket.py")).to_have_text("# One")
    editor(other, "ticket.py").press("Control+End")
    other.keyboard.type(", and the other")
    expect(editor(one, "ticket.py")).to_have_text("# One, and the other")
    expect(one.get_by_role("alert")).to_have_count(0)
    assert_accessible(one)


def test_before_python_loads_the_first_screen_shows_its_last_answer(open_tab):
    with_python = open_tab("")
    pass_ticket(with_python)
    wait_until_saved(with_python)
    tab = open_tab()
    expect(tab.get_by_role("button", name="Solution")).to_be_visible()
    tab.get_by_role("link", name="All katas").click()
    expect(tab.get_by_text(re.compile(r"^1 of \d+ passed"))).to_be_visible()
    expect(tab.get_by_role("link", name="Next kata: Elevenish")).to_be_visible()


def test_a_browser_that_cannot_run_python_says_so_and_still_keeps_the_work(open_tab):
    tab = open_tab("delete window.DecompressionStream;")
    banner(tab, "Python cannot run here")
    expect(tab.locator(".result")).to_contain_text("There is no verdict")
    type_code(tab, "# Kept")
    assert text_in(open_tab(), "ticket.py") == "# Kept"


def test_tabs_that_do_not_hear_each_other_lose_nothing(open_tab):
    one = open_tab(NO_PYTHON + DEAF)
    type_code(one, "# Shared")
    other = open_tab(NO_PYTHON + DEAF)
    type_code(one, "# One's tests", "test_ticket.py")
    type_code(one, "# One's code")
    type_code(other, "# The other's code")
    banner(other, "Another tab changed the same file")
    assert text_in(other, "test_ticket.py") == "# One's tests"
    assert text_in(other, "ticket.py") == "# The other's code"
    press(other, "ticket.other-tab.txt")
    assert text_in(other, "ticket.other-tab.txt") == "# One's code"


def test_full_storage_is_said_at_once_and_still_gives_the_work(open_tab):
    type_code(open_tab(), "# Yesterday")
    tab = open_tab(NO_PYTHON + FULL)
    warning = banner(tab, "storage is full")
    assert text_in(tab, "ticket.py") == "# Yesterday"
    editor(tab, "ticket.py").fill("# Today")
    expect(tab.get_by_text("Not saved here")).to_be_visible()
    tab.evaluate("window.hasRoom = true")
    type_code(tab, "# Tests", "test_ticket.py")
    expect(warning).to_have_count(0)
    assert text_in(open_tab(), "ticket.py") == "# Today"


def test_with_storage_blocked_the_work_can_still_go_to_a_file(open_tab, tmp_path):
    tab = open_tab(BLOCKED)
    banner(tab, "does not let the page store anything")
    editor(tab, "ticket.py").fill("# Only in memory")
    assert_accessible(tab)
    with zipfile.ZipFile(save_to_file(tab, tmp_path)) as saved:
        assert saved.read("ticket/ticket.py") == b"# Only in memory"


def test_cleared_storage_is_written_again_and_a_newer_format_is_left_alone(open_tab):
    tab = open_tab()
    type_code(tab, "# Code")
    tab.evaluate(ASK % "indexedDB.deleteDatabase('katabox')")
    type_code(tab, "# Tests", "test_ticket.py")
    assert text_in(open_tab(), "ticket.py") == "# Code"

    tab.evaluate(ASK % "indexedDB.open('katabox', 2)")
    banner(open_tab(), "A newer katabox")
    assert tab.evaluate("indexedDB.databases()") == [{"name": "katabox", "version": 2}]
