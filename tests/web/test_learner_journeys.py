"""A learner's way through the page, from the tutorial to a pass."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from katabox.packs import BUILT_IN
from tests.checking import TICKET, TICKET_TESTS, lesson
from tests.web.learning import (
    assert_accessible,
    check,
    editor,
    open_kata,
    pass_ticket,
    press,
    result,
    text_in,
    wait_until_saved,
)

WRONG = "def ticket(a, b, c):\n    total = a + b\n    print(total)\n    return total + 1\n"


def follow_the_tutorial(page):
    """Type only what each step shows, spaces and all, where the page points."""
    page.get_by_role("link", name="Start the tutorial").click()
    page.get_by_label("Your name").fill("Ada")
    page.keyboard.press("Enter")
    steps = []
    while not page.get_by_role("link", name="Next kata").count():
        steps.append(page.locator(".step-count").text_content())
        assert len(steps) < 10, steps
        assert "kata " not in " ".join(page.locator("main code").all_text_contents())
        file = page.locator(".pointed").get_by_role("textbox").get_attribute("aria-label")
        kept = text_in(page, file) if file.startswith("test_") else ""
        code = page.locator(".lesson pre").text_content()
        editor(page, file).fill(kept and f"{kept}\n")
        page.keyboard.type(code)
        assert text_in(page, file).endswith(code)
        check(page)
    assert sorted(set(steps)) == [f"Step {number} of 7" for number in range(1, 7)]
    expect(page.locator(".lesson")).to_contain_text("You have finished!")


@pytest.mark.parametrize("place", ["disk", "site"])
def test_the_tutorial_and_a_pass_are_there_after_a_restart(place, restartable, site):
    url = site.url if place == "site" else None
    page = restartable(url)
    if url:
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        site.stop()
        page.reload()
    follow_the_tutorial(page)
    pass_ticket(page)
    editor(page, "ticket.py").fill(f"{TICKET}# Typed, and never checked.")
    wait_until_saved(page)

    page = restartable(url)
    press(page, "Ada")
    expect(page.get_by_text(f"1 of {len(BUILT_IN.katas)} passed")).to_be_visible()
    expect(page.get_by_role("link", name="The roller coaster")).to_contain_text("Passed")
    open_kata(page, "Lottery ticket")
    assert text_in(page, "ticket.py") == f"{TICKET}# Typed, and never checked."
    assert text_in(page, "test_ticket.py") == TICKET_TESTS
    expect(result(page)).to_contain_text("All four verdicts pass")


def test_every_help_and_screen_works_and_is_accessible_in_both_themes(page):
    expect(page.get_by_role("link", name="Start the tutorial")).to_be_visible()
    assert_accessible(page)
    open_kata(page, "The roller coaster")
    result(page)
    assert_accessible(page)
    editor(page, "test_tutorial.py").fill("from tutorial imp")
    expect(result(page)).to_contain_text("Amber")
    expect(page.locator(".lesson")).to_contain_text("A test is a small function")
    expect(check(page).page.locator(".lesson")).to_contain_text("Something went wrong")
    assert_accessible(page)

    open_kata(page, "Lottery ticket")
    result(page)
    editor(page, "ticket.py").fill("def ticket(a, b, c):\n    while True:\n        pass")
    page.keyboard.press("Control+Enter")
    editor(page, "ticket.py").fill(WRONG)  # A pause is enough, and the stuck check gives way.
    expect(result(page)).to_contain_text("It printed10")
    expect(page.locator("#announcer")).to_contain_text("code not yet")
    expect(page.locator(".line-failing")).to_have_count(1)
    expect(page.get_by_role("button", name="Solution")).to_have_count(0)
    for number in (1, 2):
        press(page, "Hint")
        expect(page.locator(".hint")).to_have_count(number)
    assert_accessible(page)

    press(page, "Try")
    expect(page.get_by_label("Try a call")).to_have_value("ticket(9, 1, 0)")
    page.get_by_label("Try a call").fill("ticket(2, 5, 0)")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("Result8Expected0")
    press(page, "Step forward")
    expect(page.locator(".line-traced")).to_have_text("total = a + b")
    expect(page.locator(".values .changed")).to_contain_text("total = 7")
    assert_accessible(page)
    press(page, "Step back")
    expect(page.locator(".line-traced")).to_have_text("def ticket(a, b, c):")

    press(page, "Add a file to your code")
    page.get_by_label("Name").fill("Ticket.py")
    press(page, "Add")
    expect(page.get_by_role("dialog")).to_contain_text("taken by ticket.py")
    assert_accessible(page)
    page.get_by_label("Name").fill("prizes")
    press(page, "Add")
    editor(page, "prizes.py").fill(TICKET.replace("ticket", "prize"))
    press(page, "ticket.py")
    code = "from prizes import prize\n\ndef ticket(a, b, c):\n    return prize(a, b, c)\n"
    expect(check(page, {"ticket.py": code})).to_contain_text("Green")
    expect(check(page, {"test_ticket.py": TICKET_TESTS})).to_contain_text("All four")
    assert_accessible(page)

    press(page, "Solution")
    expect(page.get_by_role("dialog")).to_contain_text(lesson("ticket").solution)
    assert_accessible(page)
    press(page, "Close")
    press(page, "Start again")
    press(page, "Start again")
    expect(editor(page, "ticket.py")).to_contain_text("NotImplementedError")
    expect(page.get_by_role("button", name="prizes.py")).to_have_count(0)
    editor(page, "ticket.py").press("Control+z")
    assert text_in(page, "ticket.py") == lesson("ticket").starter
    press(page, "Replay")
    expect(page.get_by_label("Attempt")).to_have_value("1")
    expect(page.locator(".diff .added").first).to_have_text("+ def ticket(a, b, c):")
    expect(page.locator(".diff").first).to_contain_text("total = a + b")
    press(page, "Last step")
    expect(page.get_by_role("dialog")).to_contain_text("Green: the kata passes")
    expect(page.get_by_role("dialog").locator("details")).to_contain_text("def prize(")
    assert_accessible(page)
    press(page, "Close")

    press(page, "Help")
    press(page, "Licences")
    expect(page.get_by_role("dialog")).to_contain_text("Mozilla Public License")
    assert_accessible(page)
    press(page, "Close")
    page.get_by_role("link", name="All katas").click()
    expect(page.get_by_role("list").get_by_role("link", name="Lottery")).to_contain_text(
        "attempt 2"
    )
    assert_accessible(page)


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("it => it === document.activeElement"):
            return
        if page.locator(".cm-focused").count():
            page.keyboard.press("Escape")
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_a_kata_is_done_and_saved_by_keyboard_alone(page):
    keys = page.keyboard
    tab_to(page, page.get_by_role("link", name="Lottery ticket"))
    keys.press("Enter")
    tab_to(page, page.get_by_label("Your name"))
    keys.type("Ada Lovelace\n")
    expect(page.get_by_role("heading", name="Lottery ticket")).to_be_focused()
    tab_to(page, editor(page, "test_ticket.py"))
    keys.press("Control+A")
    keys.insert_text(TICKET_TESTS.rstrip())
    keys.type("\n\ndef test_nothing():\nassert ticket(1, 1, 1) == 0")
    typed = "\ndef test_nothing():\n    assert ticket(1, 1, 1) == 0"
    assert text_in(page, "test_ticket.py") == TICKET_TESTS + typed
    expect(page.get_by_text("To leave the editor").first).to_be_visible()
    tab_to(page, editor(page, "ticket.py"))
    keys.press("Control+A")
    first, test, prize, last = (line.strip() for line in TICKET.splitlines())
    keys.type(f"{first}\n{test}\n{prize}\n")
    keys.press("Shift+Tab")
    keys.type(last)
    keys.press("Control+Enter")
    expect(page.locator("#announcer")).to_contain_text("All four verdicts pass")
    assert text_in(page, "ticket.py") == TICKET.rstrip()

    with page.expect_download() as download:
        keys.press("Control+s")
    assert download.value.suggested_filename == "Ada-Lovelace-katabox.zip"
    expect(editor(page, "ticket.py")).to_be_focused()
    tab_to(page, page.get_by_role("link", name="Next kata"))
    keys.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Elevenish")


def add_a_test(page, inputs, expected):
    press(page, "Add a test")
    boxes = page.get_by_role("dialog").get_by_role("textbox")
    boxes.first.fill(inputs)
    boxes.last.fill(expected)
    press(page, "Add it")


def test_the_other_tasks_hints_that_stay_and_a_loop_that_is_stopped(open_page):
    page = open_page(viewport={"width": 1366, "height": 650})
    open_kata(page, "Lottery ticket")
    press(page, "Write only tests")
    expect(page.get_by_text("no code to write")).to_be_visible()
    expect(editor(page, "ticket.py")).to_be_hidden()
    result(page)
    add_a_test(page, "1, 1,, 1", "0")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    assert_accessible(page)
    press(page, "Cancel")
    given = text_in(page, "test_ticket.py")
    add_a_test(page, "1, 1, 1", "5")
    expect(editor(page, "test_ticket.py")).to_contain_text("assert ticket(1, 1, 1) == 5")
    expect(result(page).locator("[data-verdict=tests]")).to_contain_text("1 wrong")
    expect(page.locator(".next")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Control+z")
    assert text_in(page, "test_ticket.py") == given

    result(page)
    press(page, "Hint")
    expect(page.locator(".hint")).to_be_in_viewport()
    expect(check(page, {"test_ticket.py": f"{given}def test_("})).to_contain_text("Amber")
    expect(page.locator(".hint")).to_be_in_viewport()
    check(page, {"test_ticket.py": TICKET_TESTS})
    expect(page.get_by_role("link", name="Next kata")).to_be_visible()
    expect(page.locator(".hint")).to_have_count(0)

    press(page, "Find the bug")
    page.get_by_role("dialog").get_by_role("button", name="Start again").click()
    expect(page.get_by_text("has one bug")).to_be_visible()
    expect(result(page).locator("[data-verdict=bug]")).to_contain_text("not yet")
    page.set_viewport_size({"width": 714, "height": 666})  # Moodle's frame.
    for part in (".headline", ".next", ".guide h1", ".student"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    editor(page, "ticket.py").fill("def ticket(a, b, c):\n    while True: pass")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".running")).to_contain_text("line 2")
    expect(page.locator(".result.outdated")).to_be_visible()
    press(page, "Stop")
    expect(page.locator(".running")).to_contain_text("Stopped at ticket.py, line 2")
    assert_accessible(page)
    check(page, {"ticket.py": TICKET, "test_ticket.py": TICKET_TESTS})
    expect(page.locator(".finished")).to_be_visible()


def test_a_program_is_compared_line_by_line_and_tried_with_typed_lines(open_page):
    page = open_page(viewport={"width": 714, "height": 666})
    program = lesson("cinema_price")
    open_kata(page, program.statement.partition("\n")[0].lstrip("# "))
    check(page, {"cinema_price.py": f"{program.solution}print('Goodbye')\n"})
    expect(page.locator(".printout .differs")).to_contain_text("no lineGoodbye")
    expect(page.locator(".verdict").last).to_be_in_viewport()
    assert_accessible(page)
    check(page, {"cinema_price.py": "print(input() + '+' + input())\n"})
    press(page, "Try")
    page.get_by_label("Lines to type").fill("12\n3")
    press(page, "Run")
    expect(page.locator(".outcome")).to_contain_text("12+3")
