"""What the teacher's screens call, with no browser."""

import ast
import io
import re
from pathlib import Path

import pytest

import katabox.classroom
from katabox.classroom.folders import opened_download
from katabox.errors import InputError, MachineError
from katabox.packs.assignment import read_assignment
from katabox.web.depth import guard_the_parser
from katabox.web.page import opening_text
from katabox.web.teacher import assignments, downloads, gradebooks, grading, results
from katabox.web.teacher.downloads import Dropped, DroppedFile
from katabox.web.teacher.gradebooks import GradebookChoice
from katabox.web.teacher.wording import reworded
from tests.checking import run
from tests.classroom.downloads import FIZZBUZZ, WRONG, as_bytes, ticket, write, zipped
from tests.classroom.gradebook.exports import BRIGHTSPACE
from tests.web.teaching import ABSENT, graded_by_the_command, handed_in, moodle_class, unzipped

WEIGHTS = results.usual_weights()
PAIR = ticket(folder="Ada/") | ticket(folder="Ben/")


@pytest.fixture(autouse=True)
def newly_opened_page():
    grading.outcomes.clear()


def archive(content, name="class.zip"):
    return Dropped(name, io.BytesIO(content), [])


def folder(files):
    items = [DroppedFile(path, io.BytesIO(data)) for path, data in as_bytes(files).items()]
    return Dropped("class", None, items)


def graded(dropped, weights=WEIGHTS, gradebook=None):
    plan = grading.plan(dropped, None, []).number
    for batch in grading.checks_left(plan).batches:
        for kata in batch.katas:
            run(grading.check(plan, batch.place, kata))
    return results.grades(plan, weights, gradebook)


def totals(grades):
    return {row.student: row.total.text for row in grades.rows}


def choice(content, column="", points=""):
    return GradebookChoice(gradebooks.read("marks.csv", io.BytesIO(content)), column, points)


def test_the_files_and_the_warnings_are_the_commands(kata, tmp_path):
    files, gradebook = moodle_class("03", "09", "10", "12", "18", "22", "28", "<")
    options = "--weights", "code=60,tests=30", "--points", "7.5"
    written, told = graded_by_the_command(kata, tmp_path, files, gradebook, *options)
    weights = WEIGHTS | {"code": " 60", "tests": "030"}
    grades = graded(archive(zipped(files)), weights, choice(gradebook, points="7.5"))
    assert grades.files == written == unzipped(grades.all_files)
    remarks = [": ".join(filter(None, remark)) for remark in grades.warnings + grades.notes]
    assert len(told) > 3 and sorted(remarks) == sorted(map(reworded, told))
    assert grades.missing == ["18 empty folder", ABSENT]
    assert all(row.student in grades.files[row.feedback].decode() for row in grades.rows[:-1])


def test_a_folder_is_listed_as_on_disk(tmp_path):
    files = PAIR | {"Ada/.git/objects/a": "", "Ada B/.venv/x.py": "", "Ada/.katabox/history/a": ""}
    with opened_download(write(tmp_path / "class", files)) as on_disk:
        expected = [(entry.path, entry.read()) for entry in on_disk.entries]
    listed = downloads.download_from(folder(files)).entries
    assert [(entry.path, entry.read()) for entry in listed] == expected
    assert downloads.may_be_needed(["Ada/a.py", "Ada/.git/a", "a/" * 50 + "a"]) == [
        True,
        False,
        False,
    ]


def test_a_video_beside_the_work_is_not_read():
    class Video(io.BytesIO):
        def read(self, size=-1):
            raise AssertionError

    dropped = folder(PAIR)
    dropped.files.append(DroppedFile("Ada/demo.mp4", Video(b"frames")))
    assert totals(graded(dropped)) == {"Ada": "100", "Ben": "100"}


def test_a_hand_in_is_graded_under_its_name_alone_or_among_others():
    zoe, sam = handed_in("Zoë Núñez", ticket()), handed_in("Sam Lee", ticket())
    assert totals(graded(archive(zoe, "download (3).zip"))) == {"Zoë Núñez": "100"}
    both = folder({"a.zip": zoe, "a (1).zip": sam})
    assert totals(graded(both)) == {"Sam Lee": "100", "Zoë Núñez": "100"}


@pytest.mark.parametrize("error", [MachineError("a worker did not start"), KeyError("oops")])
def test_a_check_that_the_machine_failed_is_an_empty_cell_and_is_tried_again(error):
    plan = grading.plan(folder(PAIR), None, []).number
    reference, ada, ben = grading.checks_left(plan).batches
    assert all(run(grading.check(plan, batch.place, "ticket")) for batch in (reference, ben))
    next(asking := grading.check(plan, ada.place, "ticket"))
    with pytest.raises(StopIteration, match="False"):
        asking.throw(error)
    grades = results.grades(plan, WEIGHTS, choice(b"Name\nAda\nBen\n"))
    assert totals(grades) == {"Ada": "", "Ben": "100"}
    assert grades.rows[0].scores[0][:2] == ("", "unchecked")
    assert grades.failures[0].startswith("Ada, ticket: ") and error.args[0] in grades.failures[0]
    assert grades.files["gradebook.csv"].split() == [b"Name,katabox", b"Ada,", b"Ben,100"]
    assert grading.checks_left(plan) == ([ada], 1, 2)


def test_a_file_that_cannot_be_read_is_told_before_grading_and_is_not_a_zero():
    class Moved(io.BytesIO):
        def read(self, size=-1):
            raise OSError(5, "it was moved")

    dropped = folder(PAIR)
    dropped.files.append(DroppedFile("Cy/ticket.py", Moved(b"x = 1")))
    warning = "Cy", "Cy/ticket.py cannot be read: it was moved"
    assert grading.plan(dropped, None, []).warnings == [warning]
    assert totals(graded(dropped)) == {"Ada": "100", "Ben": "100", "Cy": ""}


def test_code_too_deep_for_a_browser_is_one_students_empty_cell(monkeypatch):
    monkeypatch.setattr(ast, "parse", ast.parse)
    guard_the_parser()
    grades = graded(folder(PAIR | ticket(tests=f"def test_x(): {'-' * 900}1", folder="Cy/")))
    assert totals(grades) == {"Ada": "100", "Ben": "100", "Cy": ""}
    assert "nested" in grades.failures[0]


def test_a_later_download_checks_only_what_changed_and_ends_the_earlier_plan():
    first = grading.plan(folder(PAIR), None, []).number
    graded(folder(PAIR))
    later = grading.plan(folder(PAIR | ticket(WRONG, folder="Ben/")), None, []).number
    assert [batch.student for batch in grading.checks_left(later).batches] == ["Ben"]
    with pytest.raises(InputError, match="grade the class again"):
        results.grades(first, WEIGHTS, None)


def test_the_katas_are_those_chosen_else_the_assignments_else_those_worked_on():
    dropped = folder(PAIR | {"Ada/fizzbuzz.py": FIZZBUZZ})
    assignment = assignments.make(["bowling", "ticket"], "Week 1", False, None).content
    assert grading.plan(dropped, assignment, ["ticket"]).katas == ["ticket"]
    assert grading.plan(dropped, assignment, []).katas == ["bowling", "ticket"]
    plan = grading.plan(dropped, None, [])
    assert plan.katas == ["ticket", "fizzbuzz"]
    assert plan.warnings[0].text.endswith("To leave it out, choose the katas to grade.")


def test_a_name_cannot_reorder_the_text_around_it():
    plan = grading.plan(folder(PAIR | ticket(folder="Cy\u202e/")), None, [])
    assert plan.students == ["Ada", "Ben", "Cy\\u202e"]


def test_no_message_of_the_classroom_names_a_flag_in_the_page():
    texts = [
        node.value
        for path in Path(katabox.classroom.__file__).parent.rglob("*.py")
        if "gradescope" not in path.parts
        for statement in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(statement, ast.Assign | ast.Return | ast.Raise | ast.Call)
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    flag = re.compile(r"--[a-z]{3}|kata handin")
    assert any(map(flag.search, texts))
    assert not [text for text in texts if flag.search(reworded(text))]


@pytest.mark.parametrize(
    ("column", "points", "title", "filling"),
    [
        ("", "", "Week 1", "Week 1 Points Grade <Numeric MaxPoints:20 Weight:10>, 20, "),
        ("Quiz", "100", "Week 1", "Quiz Points Grade <Numeric MaxPoints:5>, 100, "),
        ("", "", "", ", , marks.csv has several columns of grades; choose one"),
        ("Quiz", "1,000", "", ", , the points must be a number"),
        ("Quiz", "nan", "", ", , the points must be more than 0"),
    ],
)
def test_the_gradebooks_column_is_never_guessed(column, points, title, filling):
    given = choice("\n".join(map(",".join, BRIGHTSPACE)).encode(), column, points)
    assert len(given.file.columns) == 2
    assert ", ".join(gradebooks.filling(given, title)).startswith(filling)


@pytest.mark.parametrize(
    "typed", ["", "49", "5e1", "-50", "50,rules=10", "\u0665\u0660", "9" * 5000]
)
def test_wrong_weights_are_refused(typed):
    assert "weight" in results.fault_in_weights(WEIGHTS | {"code": typed})


def test_an_assignment_is_the_commands_and_keeps_its_seal(kata, tmp_path):
    kata("assign", "--katas", "bowling,ticket", "--title", "Week 1/2", "--out", tmp_path / "a")
    made = assignments.make(["bowling", "ticket"], "Week 1/2", False, None)
    assert (made.content, made.stem) == ((tmp_path / "a").read_bytes(), "Week 1_2")
    mixed = assignments.make(["ticket", "poker"], "Week 2", False, made.content)
    assert [each.id for each in read_assignment(mixed.content).katas] == ["ticket", "poker"]
    with pytest.raises(InputError, match="sealed"):
        assignments.make(["ticket"], "Week 2", True, made.content)


def page_with(opening):
    start = '<meta name="katabox-sources" content="0"><script type="application/json" id="opening">'
    return io.BytesIO(f"{start}{opening}</script>".encode())


def test_an_assignment_is_read_from_the_class_page_too():
    made = assignments.make(["ticket"], "Week 1", True, None)
    assert assignments.read("a.html", page_with(opening_text(made.content))) == made
    for opening, cause in [(opening_text(None), "no assignment inside"), ("[1]", "damaged")]:
        with pytest.raises(InputError, match=f"^a.html .*{cause}"):
            assignments.read("a.html", page_with(opening))
