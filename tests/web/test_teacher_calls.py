"""What the teacher's screens call, with no browser."""

import ast
import html
import io
import re
from pathlib import Path

import pytest

import katabox
from katabox.classroom.folders import opened_download
from katabox.errors import InputError, MachineError
from katabox.messages import Medium, Message, joined
from katabox.packs import BUILT_IN
from katabox.packs.assignment import AssignedKata, assignment_bytes, files_of, read_assignment
from katabox.packs.terms import Terms
from katabox.web.calls import progress_listener
from katabox.web.depth import guard_the_parser
from katabox.web.page import opening_text
from katabox.web.teacher import assignments, downloads, gradebooks, grading
from katabox.web.teacher.downloads import Dropped, DroppedFile
from katabox.web.teacher.gradebooks import GradebookChoice
from tests.checking import run
from tests.classroom.downloads import FIZZBUZZ, WRONG, as_bytes, ticket, write, zipped
from tests.classroom.gradebook.exports import BRIGHTSPACE
from tests.web.teaching import (
    ABSENT,
    as_in_the_page,
    graded_by_the_command,
    handed_in,
    moodle_class,
    unzipped,
)

WEIGHTS = grading.usual_weights()
PAIR = ticket(folder="Ada/") | ticket(folder="Ben/")


@pytest.fixture(autouse=True)
def newly_opened_page():
    grading.verdicts.clear()


def archive(content, name="class.zip"):
    return Dropped(name, io.BytesIO(content), [])


def folder(files):
    items = [DroppedFile(path, io.BytesIO(data)) for path, data in as_bytes(files).items()]
    return Dropped("class", None, items)


@pytest.fixture
def heard():
    token = progress_listener.set((progress := []).append)
    yield progress
    progress_listener.reset(token)


def checked(plan):
    for batch in grading.check(plan).batches:
        for asking in batch:
            run(asking)


def graded(dropped, weights=WEIGHTS, gradebook=None):
    plan = grading.plan(dropped, None, []).number
    checked(plan)
    return grading.grades(plan, weights, gradebook)


def totals(grades):
    return {row.student: row.total.text for row in grades.rows}


def choice(content, column="", points=""):
    return GradebookChoice(gradebooks.read("marks.csv", io.BytesIO(content)), column, points)


@pytest.mark.slow
def test_the_files_and_the_warnings_are_the_commands(kata, tmp_path):
    files, gradebook = moodle_class("03", "09", "10", "12", "18", "22", "28", "<")
    options = "--weights", "code=60,tests=30", "--points", "7.5"
    written, told = graded_by_the_command(kata, tmp_path, files, gradebook, *options)
    weights = WEIGHTS | {"code": " 60", "tests": "030"}
    grades = graded(archive(zipped(files)), weights, choice(gradebook, points="7.5"))
    assert grades.files == written == unzipped(grades.all_files)
    remarks = [joined(remark, ": ").text(Medium.PAGE) for remark in grades.warnings + grades.notes]
    assert len(told) > 3 and sorted(remarks) == sorted(map(as_in_the_page, told))
    assert grades.missing == ["18 empty folder", ABSENT]
    for row in grades.rows[:-1]:
        assert f"Feedback for {row.student}" in html.unescape(grades.files[row.feedback].decode())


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
def test_a_check_that_the_machine_failed_is_an_empty_cell_and_is_tried_again(error, heard):
    plan = grading.plan(folder(PAIR), None, []).number
    (reference,), (ada,), (ben,) = grading.check(plan).batches
    run(reference)
    next(ada)
    with pytest.raises(StopIteration):
        ada.throw(error)
    run(ben)
    assert heard[-1].standings == ["not checked", "checked"]
    grades = grading.grades(plan, WEIGHTS, choice(b"Name\nAda\nBen\n"))
    assert totals(grades) == {"Ada": "", "Ben": "100"}
    assert grades.rows[0].scores[0][:2] == ("", "unchecked")
    assert grades.failures[0].startswith("Ada, ticket: ") and error.args[0] in grades.failures[0]
    assert grades.files["gradebook.csv"].split() == [b"Name,katabox", b"Ada,", b"Ben,100"]
    assert len(list(grading.check(plan).batches)) == 1
    assert heard[-1] == (1, 2, 1, "Starting…", ["waiting", "checked"])


def test_the_page_is_told_each_step(heard):
    checked(grading.plan(folder(PAIR | {"Cy/notes.txt": ""}), None, []).number)
    assert {each.standings[2] for each in heard} == {"nothing to check"}
    assert list(
        dict.fromkeys((each.done, each.activity, *each.standings[:2]) for each in heard)
    ) == [
        (0, "Starting…", "waiting", "waiting"),
        (0, "Trying ticket on its model solution", "waiting", "waiting"),
        (0, "Checking Ada: ticket", "checking", "waiting"),
        (1, "Checking Ada: ticket", "checked", "waiting"),
        (1, "Checking Ben: ticket", "checked", "checking"),
        (2, "Writing the report…", "checked", "checked"),
    ]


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


def test_a_later_download_checks_only_what_changed_and_ends_the_earlier_plan(heard):
    first = grading.plan(folder(PAIR), None, []).number
    graded(folder(PAIR))
    later = grading.plan(folder(PAIR | ticket(WRONG, folder="Ben/")), None, []).number
    assert len(list(grading.check(later).batches)) == 1
    assert heard[-1].standings == ["checked", "waiting"]
    with pytest.raises(InputError, match="grade the class again"):
        grading.grades(first, WEIGHTS, None)


def test_the_katas_are_those_chosen_else_the_assignments_else_those_worked_on():
    dropped = folder(PAIR | {"Ada/fizzbuzz.py": FIZZBUZZ})
    assignment = assignments.make(["bowling", "ticket"], "Week 1", False, None, None).content
    assert grading.plan(dropped, assignment, ["ticket"]).katas == ["ticket"]
    assert grading.plan(dropped, assignment, []).katas == ["bowling", "ticket"]
    plan = grading.plan(dropped, None, [])
    assert plan.katas == ["ticket", "fizzbuzz"]
    assert (
        plan.warnings[0]
        .text.text(Medium.PAGE)
        .endswith("To leave it out, choose the katas to grade.")
    )


def test_a_name_cannot_reorder_the_text_around_it():
    plan = grading.plan(folder(PAIR | ticket(folder="Cy\u202e/")), None, [])
    assert plan.students == ["Ada", "Ben", "Cy\\u202e"]


def test_the_classroom_names_a_flag_or_a_command_only_as_a_terminals_action():
    root, command = Path(katabox.__file__).parent, re.compile(r"--[a-z]{3}|`kata ")
    paths = [*root.glob("classroom/**/*.py"), root / "app/assign.py", root / "app/grade.py"]
    trees = [ast.parse(path.read_text("utf-8")) for path in paths if "gradescope" not in path.parts]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    texts = {n for n in nodes if isinstance(n, ast.Constant) and command.search(str(n.value))}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for_terminals = {call.args[0] for call in calls if ast.unparse(call.func) == "action"}
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    assert texts & for_terminals
    assert [text.value for text in texts - for_terminals - docstrings] == []


@pytest.mark.parametrize(
    ("column", "points", "title", "filling"),
    [
        ("", "", "Week 1", "Week 1 Points Grade <Numeric MaxPoints:20 Weight:10>, 20"),
        ("Quiz", "100", "Week 1", "Quiz Points Grade <Numeric MaxPoints:5>, 100"),
        ("", "", "", "marks.csv has several columns of grades; choose one"),
        ("Quiz", "1,000", "", "the points must be a number"),
        ("Quiz", "nan", "", "the points must be more than 0"),
    ],
)
def test_the_gradebooks_column_is_never_guessed(column, points, title, filling):
    given = choice("\n".join(map(",".join, BRIGHTSPACE)).encode(), column, points)
    assert len(given.file.columns) == 2
    try:
        said = ", ".join(gradebooks.filling(given, title))
    except InputError as error:
        said = Message(error).text(Medium.PAGE)
    assert said.startswith(filling)


@pytest.mark.parametrize(
    "typed", ["", "49", "5e1", "-50", "50,rules=10", "\u0665\u0660", "9" * 5000]
)
def test_wrong_weights_are_refused(typed):
    assert "weight" in grading.fault_in_weights(WEIGHTS | {"code": typed})


def test_an_assignment_is_the_commands_and_keeps_its_seal(kata, tmp_path):
    kata("assign", "--katas", "bowling,ticket", "--title", "Week 1/2", "--out", tmp_path / "a")
    made = assignments.make(["bowling", "ticket"], "Week 1/2", False, None, None)
    assert (made.content, made.stem) == ((tmp_path / "a").read_bytes(), "Week 1_2")
    mixed = assignments.make(["ticket", "poker"], "Week 2", False, made.content, None)
    assert [each.id for each in read_assignment(mixed.content).katas] == ["ticket", "poker"]
    assert not assignments.is_sealed(None, None)
    for source, page in [(made.content, None), (None, made.content)]:
        assert assignments.is_sealed(source, page)
        with pytest.raises(InputError, match="sealed"):
            assignments.make(["ticket"], "Week 2", True, source, page)


def test_a_broken_kata_is_not_handed_out_from_the_page_either():
    files = files_of(BUILT_IN.find("ticket"))
    files["solution.py"] += b"def ("
    broken = assignment_bytes([AssignedKata(Path("ticket"), files, Terms())], "Week 1")
    with pytest.raises(InputError, match="ticket cannot be handed out") as refusal:
        assignments.make(["ticket"], "Week 2", False, broken, None)
    assert Message(refusal.value).text(Medium.PAGE).endswith("Tell whoever wrote it")


def page_with(opening):
    start = '<meta name="katabox-sources" content="0"><script type="application/json" id="opening">'
    return io.BytesIO(f"{start}{opening}</script>".encode())


def test_an_assignment_is_read_from_the_class_page_too():
    made = assignments.make(["ticket"], "Week 1", True, None, None)
    assert assignments.read("a.html", page_with(opening_text(made.content))) == made
    for opening, cause in [(opening_text(None), "no assignment inside"), ("[1]", "damaged")]:
        with pytest.raises(InputError, match=f"^a.html .*{cause}"):
            assignments.read("a.html", page_with(opening))
