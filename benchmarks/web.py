"""The page in Chromium. It needs Node, `npm ci` in web/, Playwright and Debian's chromium."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import sleep
from typing import Any

import psutil

from katabox.workspace.files import read_work
from tests.web.driving import LAUNCH, SCREEN, built_page, call

from .measuring import HEADING, Row, medians, seconds, within
from .practice import ENDLESS_TICKET, LEARNERS, PEER, assert_endless, cold_pytest

CHECKS = 200
# The page's own clock starts when it is opened, and leaves Playwright's delays out.
NOTE_WHEN_SHOWN = """for (const [name, selector] of [
  ["editorAt", ".cm-content"],
  ["verdictAt", ".panel[data-state=checked]"],
]) {
  window[name] = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
    }).observe(document, { childList: true, attributes: true, subtree: true });
  });
}"""
# The page asks who is working before it shows a kata. A sandbox's frame has no storage.
AS_ADA = """if (window === top) {
  sessionStorage.setItem("katabox-student", JSON.stringify({ id: "a", names: ["Ada"] }));
}"""


def rows(scratch: Path) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    yield from HEADING
    file = built_page()
    for kata in ("ticket", "bowling"):
        shutil.copytree(LEARNERS / kata, scratch / kata)
    with sync_playwright() as playwright:
        for measure in (opening, endless_loop, warm_checks):
            with playwright.chromium.launch(**LAUNCH) as browser:
                yield from measure(browser, file.as_uri(), scratch)
    yield at_most("The one file", file.stat().st_size / 1e6, 15)


def check(page: Any, folder: Path) -> None:
    assert call(page, "checks.report", kata=folder.name, files=read_work(folder))["passed"]


def opening(browser: Any, url: str, scratch: Path) -> Iterator[Row]:
    times = []
    for _ in range(11):
        (peer,) = medians(cold_pytest(scratch / "ticket"), rounds=3)
        with browser.new_context(viewport=SCREEN) as context:
            page = context.new_page()
            page.add_init_script(NOTE_WHEN_SHOWN)
            page.add_init_script(AS_ADA)
            page.goto(f"{url}#/kata/ticket")
            times.append((*page.evaluate("Promise.all([verdictAt, editorAt])"), peer))
    verdict, editor, peer = map(median, zip(*times, strict=True))
    yield within("Opening the page, to the first verdict", PEER, verdict, peer, 10)
    yield within("Opening the page, to a usable editor", PEER, editor, peer, 4)


def endless_loop(browser: Any, url: str, scratch: Path) -> Iterator[Row]:
    page, folder = browser.new_page(), scratch / "ticket"
    page.goto(url)
    files = read_work(folder) | {"ticket.py": ENDLESS_TICKET.encode()}

    def check_the_loop() -> None:
        assert_endless(call(page, "checks.report", kata="ticket", files=files))

    times = []
    for _ in range(3):
        check(page, folder)
        sleep(2)  # The browser takes this long to end the last round's workers.
        times.append((*medians(cold_pytest(folder), rounds=3), seconds(check_the_loop)))
    peer, time = map(median, zip(*times, strict=True))
    yield within("A check of an endless loop", PEER, time, peer, 18)


def warm_checks(browser: Any, url: str, scratch: Path) -> Iterator[Row]:
    page = browser.new_page()
    blank = megabytes(browser)
    page.goto(url)
    for kata, target in {"ticket": 1, "bowling": 2}.items():
        works = (lambda kata=kata: check(page, scratch / kata)), cold_pytest(scratch / kata)
        yield within(f"A warm check of {kata}", PEER, *medians(*works, rounds=15), target)
    added = [megabytes(browser) - blank]
    for _ in range(CHECKS):
        check(page, scratch / "ticket")
    added.append(megabytes(browser) - blank)
    yield at_most("Memory added to a blank tab's", added[0], 500)
    yield at_most(f"The same, after {CHECKS} more checks", added[1], 500)


def megabytes(browser: Any) -> float:
    """Return the memory of all the browser's processes, with what they share counted once."""
    sleep(2)
    total = 0
    for process in browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]:
        with suppress(psutil.NoSuchProcess):
            memory = psutil.Process(process["id"]).memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def at_most(what: str, size: float, target: float) -> Row:
    return what, f"{size:.3g} MB", "", "", f"{target} MB or less" + ": MISSED" * (size > target)
