"""Remake docs/page.png. Run `python web/build.py` first. It needs Playwright and Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "web" / "katabox_web" / "katabox.html"
TESTS = """\
from ticket import ticket

def test_first_pair_wins_ten():
    assert ticket(9, 1, 0) == 10

def test_last_pair_wins_ten():
    assert ticket(2, 3, 7) == 10
"""
CODE = """\
def ticket(a, b, c):
    if a + b == 10:
        return 10
    return 0
"""
STEPS = [  # Red, green, and red again.
    {},
    {"ticket.py": CODE},
    {"test_ticket.py": TESTS},
]


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": 1200, "height": 680})
        page.set_default_timeout(120_000)
        page.goto(f"{PAGE.as_uri()}#/kata/ticket")
        for files in STEPS:
            for name, text in files.items():
                page.get_by_role("textbox", name=name, exact=True).fill(text)
            page.get_by_role("button", name="Check").click()
            page.locator(".panel[data-state=checked]").wait_for()
        page.get_by_role("heading", level=1).click()
        page.screenshot(path=ROOT / "docs" / "page.png")


if __name__ == "__main__":
    main()
