"""A teacher's week in the page, by keyboard."""

import json

import pytest

from katabox.packs.assignment import assigned_terms, open_assignment
from katabox.packs.terms import Terms
from tests.classroom.downloads import FIRST_TEST, RIGHT, TESTS, ticket, write, zipped
from tests.classroom.moodle import column, row, worksheet_bytes
from tests.web.driving import serious_faults
from tests.web.teaching import (
    ABSENT,
    MARKUP,
    as_in_the_page,
    choose,
    drop,
    graded_by_the_command,
    handed_in,
    marked_up_assignment,
    moodle_class,
    press,
    saved,
    scores_shown,
    unzipped,
)


@pytest.fixture
def expect(watch):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def grading(open_page, page_file):
    return open_page(f"{page_file.as_uri()}#/teacher/grade")


def test_a_class_gets_the_same_grades_and_warnings_as_from_the_command(
    grading, expect, kata, tmp_path
):
    files, gradebook = moodle_class("04", "09", "12", "18", "20", "22", "<")
    written, told = graded_by_the_command(kata, tmp_path, files, gradebook)
    page, main = grading, grading.get_by_role("main")
    drop(page, page.get_by_text("Drop the download here"), tmp_path / "class.zip")
    expect(main).to_contain_text("Recognised a Moodle download, with 7 students.")
    drop(page, page.get_by_role("heading", name="Your gradebook"), tmp_path / "marks.csv")
    expect(main).to_contain_text("Grades go into “Grade”, out of 20.")
    assert serious_faults(page) == []

    press(page, "Grade 7 students")
    expect(main).to_contain_text("04 from a mac: checked")
    press(page, "Stop")
    expect(page.get_by_role("heading", name="Grading has stopped")).to_be_focused()
    assert serious_faults(page) == []
    press(page, "Continue")
    expect(main).to_contain_text("unchanged since last time")

    scores = scores_shown(page)
    ours = unzipped(saved(page, "Save all the files").path().read_bytes())
    assert ours == written
    students = json.loads(written["grades.json"])["students"]
    assert scores.keys() == students.keys()
    for name, katas in students.items():
        assert scores[name][-1] == str(katas["ticket"]["score"])
    assert len(told) > 1
    for line in [*told, f"Handed in nothing: 18 empty folder; {ABSENT}."]:
        expect(main).to_contain_text(as_in_the_page(line))
    assert serious_faults(page) == []

    press(page, "Read the class report")
    report = page.frame_locator("dialog iframe")
    report.get_by_role("table").get_by_role("link", name="<b>Zoë<b>").click()
    expect(report.locator(":target")).to_contain_text("<script>document.title='hacked'</script>")


def test_the_teachers_word_survives_late_work_and_a_closed_tab(grading, expect, tmp_path):
    page, main = grading, grading.get_by_role("main")
    rows = row(1, "Ada King", ""), row(2, "Bo Li", grade="3"), row(3, "Cy Oh", "No submission")
    files = {"class.zip": zipped(ticket(folder="Ada/") | ticket(folder="Bo Li/"))}
    files |= {"sheet.csv": worksheet_bytes(*rows), "mail.zip": handed_in("Cy Oh", ticket())}
    write(tmp_path, files)

    def grade(name="class.zip"):
        choose(page, "Choose the zip", tmp_path / name, tmp_path / "sheet.csv")
        expect(main).to_contain_text("Grades go into")
        press(page, "Grade 2 students")
        scores_shown(page)

    grade()
    expect(main).to_contain_text("Likely: Ada King.")
    for label, text in [("Gradebook row", "Ada King"), ("Comment", MARKUP), ("Your total", "8O")]:
        page.get_by_label(f"{label} for Ada").fill(text)
    page.keyboard.press("Enter")
    expect(page.get_by_role("table")).to_contain_text("'8O', is not a number")
    assert serious_faults(page) == []
    page.get_by_label("Your total for Ada").fill("80")
    choose(page, "Add late work", tmp_path / "mail.zip")
    expect(main).to_contain_text("Late: Cy Oh.", timeout=600_000)
    press(page, "Save gradebook.csv")
    content = saved(page.get_by_role("dialog"), "Replace them").path().read_bytes()
    assert column(content) == ["16", "20", "20"]
    assert column(content, "Feedback comments")[0].startswith("&lt;img")

    press(page, "Read the class report")
    page.evaluate(COUNT_PRINTS)
    press(page, "Print")
    assert page.evaluate("printed") == 1
    asked = []
    page.on("dialog", lambda leaving: (asked.append(leaving.type), leaving.accept()))
    page.reload()
    assert asked == ["beforeunload"]
    grade((tmp_path / "class.zip").rename(tmp_path / "class (1).zip").name)
    press(page, "Use the marks from ticket (class.zip)")
    expect(page.get_by_role("table")).to_contain_text("your total")
    expect(page.get_by_label("Comment for Ada")).to_have_value(MARKUP)
    assert scores_shown(page)["Ada"] == ["100", "80"]


COUNT_PRINTS = """() => {
  window.printed = 0;
  document.querySelector("dialog iframe").contentWindow.print = () => printed++;
}"""


def test_the_class_page_has_only_its_katas_and_grades_by_them(page, open_page, expect, tmp_path):
    main = page.get_by_role("main")
    press(page, "For teachers")
    assert serious_faults(page) == []
    press(page, "Make an assignment")
    press(page, "Save the class page")
    expect(main).to_contain_text("Tick at least one kata first.")
    for kata_id in ("bowling", "poker", "ticket"):
        page.get_by_role("checkbox", name=kata_id).press("Space")
    press(page, "Remove poker")
    press(page, "Move ticket earlier")
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Task for bowling").select_option("fix")
    page.get_by_label("Mistakes to catch").fill("80")
    page.get_by_label("Hints").select_option("words")
    for button in ("Save the assignment file", "Save the class page"):
        download = saved(page, button)
        download.save_as(tmp_path / download.suggested_filename)
    assert serious_faults(page) == []
    terms = list(map(assigned_terms, open_assignment(tmp_path / "Week 1.katabox").katas))
    assert terms == [Terms("write", 80, "words"), Terms("fix", 80, "words")]

    (tmp_path / "download (2).zip").write_bytes(handed_in("Zoë Núñez", ticket()))
    press(page.get_by_role("navigation"), "For teachers")
    press(page, "Grade a class")
    choose(page, "Open the assignment", tmp_path / "Week 1.html")
    choose(page, "Choose the zip", tmp_path / "download (2).zip")
    press(page, "Grade 1 student")
    assert scores_shown(page) == {"Zoë Núñez": ["100", "\N{EN DASH} Not handed in", "50"]}
    page.close()

    page = open_page((tmp_path / "Week 1.html").as_uri())
    main = page.get_by_role("main")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Week 1")
    assert page.evaluate("katabox.opening.katas.map((kata) => kata.id)") == ["ticket", "bowling"]
    assert "poker" not in main.inner_text().lower()
    page.evaluate("location.hash = '#/teacher/assign'")
    expect(page.get_by_label("The solutions are sealed")).to_be_disabled()


# It leaves a mark wherever it can, and is right only where it finds nobody else's.
MARKING = """
def marks():
    import builtins, os
    found = {getattr(builtins, "seat", SEAT)}
    builtins.seat = SEAT
    for top in ("/tmp", "/home", os.getcwd()):
        for folder, _, names in os.walk(top):
            found |= {name[5:] for name in names if name.startswith("seat-")}
    open(f"/tmp/seat-{SEAT}", "w").close()
    return found

assert marks() == {SEAT}
"""
COUNT_ENDED_SANDBOXES = """window.ended = 0;
new MutationObserver((changes) => changes.forEach((it) => (ended += it.removedNodes.length)))
  .observe(document.body, { childList: true })"""


def test_one_student_cannot_reach_another_and_markup_stays_text(grading, expect, tmp_path):
    page, main = grading, grading.get_by_role("main")
    shouting = (
        f"{RIGHT}\nprint({MARKUP!r})\n",
        f"{FIRST_TEST}\ndef test_x(): assert 0, {MARKUP!r}\n",
    )
    files = {"Dee Jr./notes.txt": "", f"{MARKUP}/a.zip": b"", "Ada/.git/HEAD": ""}
    files |= ticket(*shouting, folder=f"{MARKUP}/")
    for name in ("Ada", "Ben"):
        marking = f"\nSEAT = {name!r}\n{MARKING}"
        files |= ticket(RIGHT + marking, TESTS + marking, folder=f"{name}/")
    (assignment := tmp_path / "week.katabox").write_bytes(marked_up_assignment())
    zone = page.get_by_role("heading", name="The students' work")
    drop(page, zone, write(tmp_path / "9b", files), assignment)
    expect(main).to_contain_text("Drop one folder on its own")
    drop(page, zone, assignment)
    drop(page, zone, tmp_path / "9b")
    page.evaluate(COUNT_ENDED_SANDBOXES)
    press(page, "Grade 4 students")
    scores = scores_shown(page)
    assert page.evaluate("ended") >= 3 * 2  # For the code and the tests of each who has any.
    assert (scores["Ada"], scores["Ben"]) == (["100", "100"], ["100", "100"])
    assert "Dee Jr." in scores
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Grades: {MARKUP}")
    press(page, MARKUP)
    feedback = page.frame_locator("dialog iframe").locator("body")
    expect(feedback).to_contain_text(f"print({MARKUP!r})")
    assert feedback.locator("img").count() == page.locator("#app img").count() == 0

    page.evaluate("location.hash = '#/teacher/assign'")
    choose(page, "Open an assignment", assignment)
    expect(page.get_by_role("checkbox", name=MARKUP)).to_be_checked()
    press(page, "Read ticket")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert page.locator("#app :is(img, script)").count() == 0 and "hacked" not in page.title()
    assert serious_faults(page) == []


def test_a_wrong_damaged_or_oversized_file_gets_a_clear_message(grading, expect, tmp_path):
    page, work = grading, ticket(folder="Ada/") | ticket(folder="Ben/")
    huge, cut = b"x" * 20_000_001, marked_up_assignment()[:-200]
    cases = [
        ("Choose the zip", "essay.pdf", b"%PDF", "essay.pdf cannot be read: it is not a zip"),
        ("Choose the zip", "cut.zip", zipped(work)[:-30], "damaged or cut short"),
        ("Choose the zip", "art.zip", zipped({"Ada/a.png": ""}), "No kata's files are in art.zip"),
        ("Open the assignment", "cut.katabox", cut, "cut.katabox is damaged or cut short"),
        ("Open the assignment", "big.katabox", huge, "big.katabox is too large"),
        ("Open the assignment", "news.html", b"<p>", "news.html is not an assignment"),
        ("Choose the gradebook", "marks.xlsx", zipped({"a": ""}), "save it as CSV"),
        ("Choose the gradebook", "big.csv", huge, "big.csv is over a table's limit of 20 MB"),
    ]
    for button, name, content, message in cases:
        (tmp_path / name).write_bytes(content)
        choose(page, button, tmp_path / name)
        expect(page.get_by_role("alert").filter(has_text=message)).to_be_visible()
    assert serious_faults(page) == []

    # Nothing is graded until each refusal has been answered.
    choose(page, "Choose a folder", write(tmp_path / "9b", work))
    for objection, answer in [("see step 2", "Dismiss"), ("see step 3", "Go on without one")]:
        press(page, "Grade 2 students")
        expect(page.get_by_role("main")).to_contain_text(objection)
        press(page, answer)

    # A file that changes after it was chosen cannot be read, which is not the student's fault.
    press(page, "Choose katas")
    press(page, "Use these katas")
    expect(page.get_by_text("Those that you chose")).to_be_visible()
    expect(page.get_by_role("button", name="Grade 2 students")).to_be_visible()
    (tmp_path / "9b/Ada/ticket.py").unlink()
    press(page, "Grade 2 students")
    scores = scores_shown(page)
    assert scores == {"Ada": [" Not checked", " No total"], "Ben": ["100", "100"]}
    expect(page.get_by_role("region", name="Not checked")).to_contain_text("Ada, ticket: ")
    assert serious_faults(page) == []
