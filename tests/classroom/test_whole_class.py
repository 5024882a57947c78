import csv
import json
import os
import shutil
import subprocess

import pytest

from katabox.classroom.filenames import STORE
from katabox.cli import main
from katabox.runners.native.isolation import NoIsolationError, bubblewrap
from tests.classroom.downloads import WRONG_UNTESTED
from tests.classroom.generated_class import CLASS, MARKUP, write_class
from tests.classroom.pages import Page

# They share one graded class.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("whole class")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def grade(root, out, *options):
    try:
        bubblewrap([])
    except NoIsolationError:
        options += ("--no-isolation",)
    command = ["grade", root / "class", "--out", root / out, *options]
    assert main(list(map(str, command))) == 0
    return root / out


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("school")
    write_class(root / "class")
    before = contents(root)
    out = grade(root, "grades")
    assert {
        path: data for path, data in contents(root).items() if out not in path.parents
    } == before
    return out


def test_everyone_gets_the_right_score(graded):
    grades = json.loads((graded / "grades.json").read_text())
    scores = {name: katas["ticket"]["score"] for name, katas in grades["students"].items()}
    assert scores == {name.removesuffix(".zip"): score for name, (_, score) in CLASS.items()}
    assert grades["format"] == 1
    assert grades["students"]["01 right"]["ticket"]["passed"] is True
    assert "cannot be read" in grades["problems"]["22 not a zip"][0]


def test_a_run_that_resumes_with_one_job_gives_the_same_files(graded):
    store = shutil.copytree(graded / STORE, graded.parent / "again" / STORE)
    for path in [path for path in store.glob("*.json") if b"too slow" not in path.read_bytes()][
        ::3
    ]:
        path.unlink()
    again = grade(graded.parent, "again", "--jobs", 1)
    for name in ("grades.csv", "grades.json", "report.html"):
        assert (again / name).read_text("utf-8") == (graded / name).read_text("utf-8")


def test_the_csv_opens_in_a_spreadsheet(graded):
    data = (graded / "grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfstudent,ticket,fizzbuzz,total\r\n")
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
    assert ["13 wrong, untested", str(WRONG_UNTESTED), "0", f"{WRONG_UNTESTED / 2:g}"] in rows
    assert ["'=1+1", "100", "0", "50"] in rows
    assert ["<b>Zoë<b>", "80", "0", "40"] in rows


def test_the_page_says_what_to_reteach(graded):
    text = Page((graded / "report.html").read_bytes()).text
    assert "ticket: The code does not load" in text
    assert "4 ticket: a gap of more than 10 wins too For 5, a+b must" in text
    assert "ticket: There is no valid test of their own." in text


def test_in_a_browser_students_text_stays_text_and_nothing_is_fetched(graded, tmp_path, needs):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    needs(browser, "Chromium")
    quiet = "gpu quic background-networking component-update sync"
    flags = ["--headless", "--no-first-run", *(f"--disable-{name}" for name in quiet.split())]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *flags, f"--user-data-dir={tmp_path}", "--dump-dom"]
    shown = subprocess.run([*command, (graded / "report.html").as_uri()], capture_output=True)
    page = Page(shown.stdout)
    assert page.text.startswith("Class report")
    assert MARKUP in page.text
    assert "<b>Zoë<b>" in page.text
    assert sum(attributes.get("scope") == "row" for _, attributes in page.tags) == 30 + 1
    assert not any(tag == "script" or "src" in attributes for tag, attributes in page.tags)
    links = [attributes["href"] for _, attributes in page.tags if "href" in attributes]
    anchors = {f"#{attributes['id']}" for _, attributes in page.tags if "id" in attributes}
    assert set(links) - anchors == {"data:,"}
