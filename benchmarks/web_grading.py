"""Grading a class in the page, from choosing the download to seeing the grades."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from tests.web.driving import LAUNCH, SCREEN, built_page
from tests.web.teaching import choose, press, scores_shown

from .grading import make_class
from .measuring import HEADING, Row, seconds, within
from .practice import cold_pytest

STUDENTS = 30


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    folder = make_class(scratch / "class", STUDENTS)
    download = shutil.make_archive(str(folder), "zip", folder)
    # Half of the peer's runs come before and half after, in case the machine's speed drifts.
    runs = [cold_pytest(work) for work in folder.glob("*/*")]
    peer = sum(map(seconds, runs[0::2]))
    time = seconds_to_grade(download)
    peer += sum(map(seconds, runs[1::2]))
    work = f"{STUDENTS} students by 10 katas in the page, all different"
    yield within(work, f"{len(runs)} cold pytest runs", time, peer, 2)


def seconds_to_grade(download: str) -> float:
    from playwright.sync_api import sync_playwright

    def grade() -> None:
        choose(page, "Choose the zip", download)
        press(page, f"Grade {STUDENTS} students")
        assert list(scores_shown(page).values()) == [["100"] * 11] * STUDENTS

    with sync_playwright() as playwright, playwright.chromium.launch(**LAUNCH) as browser:
        page = browser.new_page(viewport=SCREEN)
        page.goto(f"{built_page().as_uri()}#/teacher/grade")
        return seconds(grade)
