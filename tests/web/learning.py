"""Using the learner's screens, as a learner does."""

from playwright.sync_api import expect

from tests.checking import TICKET, TICKET_TESTS
from tests.web.driving import serious_faults


def become(page, name, partner=""):
    """Choose the name if the browser has it, and otherwise start under it."""
    page.evaluate("location.hash = '#/who'")
    expect(page.get_by_role("heading", level=1)).to_have_text("Who is working?")
    shown = f"{name} and {partner}" if partner else name
    if (known := page.get_by_role("button", name=shown, exact=True)).count():
        known.click()
    else:
        page.get_by_label("Your name").first.fill(name)
        page.get_by_label("Partner").first.fill(partner)
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Who is working?")
    expect(student(page)).to_have_text(shown)


def student(page):
    return page.locator(".student bdi")


def open_kata(page, title):
    """As Ada, unless somebody is working already."""
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    if not student(page).count():
        become(page, "Ada")
    page.get_by_role("link", name="Katas", exact=True).click()
    page.get_by_role("list").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def editor(page, file):
    return page.get_by_role("textbox", name=file, exact=True)


def text_in(page, file):
    return "\n".join(editor(page, file).locator(".cm-line").all_text_contents())


def press(page, label):
    """Press a button of the topmost dialog, if one is open."""
    scope = page.get_by_role("dialog").last if page.get_by_role("dialog").count() else page
    scope.get_by_role("button", name=label, exact=True).first.click()


def result(page):
    """Wait until the result is that of the present files."""
    expect(page.locator(".panel")).to_have_attribute("data-state", "checked")
    return page.locator(".result")


def check(page, files=None):
    for file, text in (files or {}).items():
        editor(page, file).fill(text)
    page.keyboard.press("Control+Enter")
    return result(page)


def pass_ticket(page):
    open_kata(page, "Lottery ticket")
    files = {"ticket.py": TICKET, "test_ticket.py": TICKET_TESTS}
    expect(check(page, files)).to_contain_text("All four verdicts pass")


def wait_until_saved(page):
    expect(page.locator(".work-status")).to_have_attribute("data-state", "saved")


def banner(page, text):
    found = page.get_by_role("alert").filter(has_text=text)
    expect(found).to_be_visible()
    return found


def save_to_file(page, folder):
    with page.expect_download() as download:
        press(page, "Save to a file")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files(path)


def assert_accessible(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        assert serious_faults(page) == []
