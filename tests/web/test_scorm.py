"""The SCORM package, inside a platform."""

import csv
import io
import zipfile
from random import Random
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.web.scorm import package
from tests.checking import TICKET, TICKET_TESTS
from tests.web.learning import editor, result, student, text_in
from tests.web.lms import Lms

TITLE = "Week <1> & é"
PASSING = {"ticket.py": TICKET, "test_ticket.py": TICKET_TESTS}


def test_the_manifest_has_one_sco_and_the_title_as_text():
    assignment = assignment_bytes([BUILT_IN.find("ticket")], f"{TITLE}\x07")
    with zipfile.ZipFile(io.BytesIO(package(b"page", assignment))) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        (resource,) = manifest.iterfind(".//{*}resource")
        assert archive.read(resource.get("href")) == b"page"
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert [title.text for title in manifest.iterfind(".//{*}title")] == [TITLE, TITLE]


@pytest.fixture
def lms(kata, page_file, watch, tmp_path):
    files = "--scorm", tmp_path / "week1.zip", "--out", tmp_path / "week1.katabox"
    assert kata("assign", "--katas", "ticket,elevenish", "--title", TITLE, *files).status == 0
    lms = Lms(tmp_path / "lms", tmp_path / "week1.zip")
    watch.allowed.append(lms.url)
    yield lms
    lms.stop()


@pytest.fixture
def launch(lms, open_page):
    """Each visit is in a fresh profile, and ends the one before."""
    pages = []

    def launched(*student, **settings):
        while pages:
            pages.pop().context.close()
        pages.append(open_page(lms.address(*student, **settings)))
        frame = pages[0].frame("sco")
        expect(frame.get_by_role("heading", level=1)).to_have_text(TITLE)
        return frame

    return launched


def write(frame, files):
    if frame.get_by_role("heading", level=1).inner_text() == TITLE:
        frame.get_by_role("list").get_by_role("link", name="Lottery ticket").click()
    for file, text in files.items():
        editor(frame, file).press("Control+a")
        frame.page.keyboard.insert_text(text)
    frame.page.keyboard.press("Control+Enter")
    return result(frame)


def expect_status(frame, *texts):
    for text in texts:
        expect(frame.locator(".work-status p")).to_contain_text(text)


def graded(kata, lms, user, folder):
    (folder / "report.txt").write_text(lms.report(user))
    places = "--pack", folder / "week1.katabox", "--out", folder / "grades"
    assert kata("grade", folder / "report.txt", *places).status == 0
    with (folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    return float(row["total"])


def test_work_and_score_follow_their_student_and_nobody_else(lms, launch, kata, tmp_path):
    frame = launch("ada", "O'Neil, Ada")
    expect(student(frame)).to_have_text("Ada O'Neil")
    expect(frame.locator("main")).not_to_contain_text("hand that in")
    expect(write(frame, PASSING)).to_contain_text("All four verdicts pass")
    expect(frame.get_by_text("All four verdicts pass").first).to_be_in_viewport(ratio=1)
    expect_status(frame, "Best score sent: 50 of 100", "Saved in the platform")
    assert_checked_code_reaches_neither_the_platform_nor_its_api(lms, frame)
    core = lms.records["ada"]["core"]
    assert (lms.score("ada"), core["lesson_status"], core["exit"]) == (
        "50",
        "incomplete",
        "suspend",
    )

    frame = launch("ada", "O'Neil, Ada")
    expect_status(frame, "Best score sent: 50 of 100")
    expect(frame.locator("main")).to_contain_text("1 of 2 passed")
    expect(write(frame, {})).to_contain_text("All four verdicts pass")
    assert text_in(frame, "test_ticket.py") == TICKET_TESTS
    write(frame, {"ticket.py": "def ticket(x, y, z):\n    return 0\n"})
    expect_status(frame, "Best score sent: 50 of 100", "Saved in the platform")
    assert float(lms.score("ada")) == graded(kata, lms, "ada", tmp_path) == 50

    frame = launch("bo", "Bo Li")
    expect_status(frame, "No score sent yet")
    expect(frame.locator("main")).to_contain_text("0 of 2 passed")
    write(frame, {})
    assert "x + y" not in text_in(frame, "ticket.py")
    assert lms.score("bo") in ("", "0")

    changed = "--katas", "ticket:test,elevenish,bowling,potter", "--title", TITLE
    assert kata("assign", *changed, "--scorm", tmp_path / "week1.zip").status == 0
    lms.upload(tmp_path / "week1.zip")
    expect_status(launch("ada", "O'Neil, Ada"), "Best score sent: 25 of 100")
    assert lms.score("ada") == "25"


def test_within_the_standards_limits_files_go_before_history(lms, launch, kata, tmp_path):
    def with_noise(seed, size):
        return {"ticket.py": f"{TICKET}# {Random(seed).randbytes(size).hex()}\n"}

    frame = launch("ada", "Ada", strict="refuses")
    write(frame, PASSING | with_noise(0, 1500))
    write(frame, with_noise(1, 1500))
    expect_status(frame, "Best score sent: 50 of 100", "Saved in the platform, without Replay")
    assert len(lms.responses("ada")) > 10
    write(frame, with_noise(2, 4000))
    expect(frame.get_by_role("alert").filter(has_text="has no room")).to_be_visible()
    expect_status(frame, "Not saved")
    assert graded(kata, lms, "ada", tmp_path) == 50

    frame = launch("ada", "Ada", strict="cuts")
    write(frame, {})
    assert text_in(frame, "ticket.py") == with_noise(1, 1500)["ticket.py"]
    write(frame, {"ticket.py": TICKET})
    expect_status(frame, "Best score sent: 50 of 100", "Saved in the platform")
    assert sum(piece.endswith(".") for piece in lms.responses("ada")) > 1  # Some are stale.
    assert graded(kata, lms, "ada", tmp_path) == 50
    write(frame, with_noise(2, 4000))
    expect(frame.get_by_role("alert").filter(has_text="has no room")).to_be_visible()
    assert len(lms.records["ada"]["suspend_data"]) < 4096


def test_what_the_platform_did_not_keep_is_not_called_saved(lms, launch, watch):
    frame = launch("ada", "Ada")
    warning = frame.get_by_role("alert").filter(has_text="does not answer, or you are logged out")
    write(frame, {})
    lms.is_refusing = True
    write(frame, PASSING)
    expect(warning).to_be_visible()
    expect_status(frame, "Not saved")
    expect(frame.locator(".work-status")).not_to_contain_text("50 of 100")
    lms.is_refusing = False
    frame.evaluate("dispatchEvent(new Event('focus'))")
    expect_status(frame, "Best score sent: 50 of 100", "Saved in the platform")
    expect(warning).to_have_count(0)
    assert lms.score("ada") == "50"

    frame.page.evaluate("API.LMSCommit = () => 'true'")  # As Moodle does with no network.
    frame.page.context.set_offline(True)
    write(frame, {"ticket.py": f"{TICKET}# More.\n"})
    expect(warning).to_be_visible()


@pytest.mark.parametrize(
    ("stored", "mode", "cause"),
    [("katabox 2 AAAA", "normal", "cannot read"), ("", "review", "preview or a review")],
)
def test_nothing_is_written_over_unreadable_work_or_in_a_review(lms, launch, stored, mode, cause):
    record = lms.records["ada"] = {"core": {"score": {"raw": "70"}}, "suspend_data": stored}
    frame = launch("ada", "Ada", mode)
    write(frame, PASSING)
    expect(frame.get_by_role("alert").filter(has_text=cause)).to_be_visible()
    assert lms.records["ada"] is record


def assert_checked_code_reaches_neither_the_platform_nor_its_api(lms, frame):
    assert len(frame.page.workers) >= 2
    for worker in frame.page.workers:
        assert worker.evaluate("[typeof parent, typeof top, typeof API]") == ["undefined"] * 3
        asking = "(url) => Object.getPrototypeOf(self).fetch.call(self, url, { mode: 'no-cors' })"
        reached = f"(url) => ({asking})(url).then(() => true, () => false)"
        assert not worker.evaluate(reached, f"{lms.url}from-a-worker")
    for sandbox in frame.child_frames:
        assert sandbox.evaluate("() => { try { top.API } catch (it) { return it.name } }") == (
            "SecurityError"
        )
    assert frame.child_frames
    assert "/from-a-worker" not in lms.requests


def test_outside_a_platform_the_page_says_so(lms, open_page):
    page = open_page(f"{lms.url}{lms.sco}")
    expect(page.get_by_role("alert").filter(has_text="sends no score")).to_be_visible()


def test_a_package_does_not_replace_another_kind_of_file(kata, tmp_path):
    (tmp_path / "week1.katabox").write_text("katabox assignment")
    refused = kata("assign", "--katas", "ticket", "--scorm", tmp_path / "week1.katabox")
    refused.assert_refused("is not a katabox SCORM package")
