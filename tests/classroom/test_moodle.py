"""Groups, blind marking, the ordinary export and the SCORM report."""

import io
import re
import zipfile
from base64 import b64encode
from random import Random

import pytest

from katabox.classroom.gradebook import read_gradebook
from katabox.classroom.marks import Mark
from katabox.classroom.plan import plan_class
from katabox.classroom.reports.pages import moodle_folders
from katabox.classroom.results import results_of
from katabox.classroom.scores import Weights
from katabox.classroom.submissions.downloads import download_in
from katabox.errors import InputError
from katabox.packs.assignment import read_assignment
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    WRONG,
    WRONG_UNTESTED,
    graded,
    graded_in_full,
    hand_in,
    handed_back,
    planned,
    ticket,
    under,
    zipped,
)
from tests.classroom.moodle import column, folder, row, warnings, worksheet, worksheet_bytes
from tests.outside import outside_file

SIXTY = ticket(RIGHT, FIRST_TEST)
PEOPLE = ["Ada King", "Ada King", "Bo Li", "Li Bo", "Zoë Núñez", "Zoe Nunez", "Pair A", "राम"]
GROUPS = ["Pair A", "Pair_A", "Pair B", "Ada King", "R&D", "1.1", "11", "7", "Participant"]


def test_a_groups_id_is_not_a_students():
    files = ticket(folder=folder("Pair A", 2)) | {
        f"{folder('Pair B', 1)}a.zip": hand_in("Cy Oh", files=SIXTY)
    }
    rows = [row(1, "Ada King", group="Pair A"), row(2, "Cy Oh", group="Pair B")]
    results = graded(planned(files), worksheet(*rows, row(3, "Bo Li", group="Pair A")))
    assert (column(results.gradebook), warnings(results)) == (["20", "12", "20"], "")
    for is_blind in (False, True):
        without_groups = worksheet(row(1, "Ada King"), row(2, "Cy Oh"), is_blind=is_blind)
        results = graded(planned(files), without_groups)
        assert (column(results.gradebook), results.missing) == (["", ""], [])
        assert "Pair A has no grade in the gradebook" in warnings(results)


def generated_class(chance):
    """Return its folders, its gradebook, and the number in the folder that has each row's work."""
    kind = chance.choice(["worksheet", "blind", "foreign", "export"])
    has_groups = chance.random() < 0.6
    # Nothing in the ordinary export could show that a student's name is also a group's.
    pupils = [name for name in PEOPLE if not (kind == "export" and name == "Pair A")]
    teams = [name for name in GROUPS if not (kind == "export" and name == "Ada King")]
    people = dict(zip(chance.sample(range(1, 9), 6), chance.sample(pupils, 6), strict=True))
    groups = dict(zip(chance.sample(range(1, 9), 3), chance.sample(teams, 3), strict=True))
    sender = {number: chance.choice(list(groups)) if has_groups else number for number in people}
    senders = {each for each in sender.values() if chance.random() < 0.8} or {sender[min(people)]}
    names = dict.fromkeys(people, "Participant") if kind == "blind" else people
    names = groups if has_groups else names
    folders = [folder(names[n].replace("_", " ").replace("&", "amp;"), n) for n in senders]
    status = {True: "Submitted for grading", False: "No submission"}
    rows = [
        row(
            number,
            name,
            status[sender[number] in senders],
            groups[sender[number]] if has_groups else "",
        )
        for number, name in people.items()
    ]
    content = worksheet_bytes(*rows, is_blind=kind == "blind")
    if kind == "foreign":
        content = in_finnish(content)
    if kind == "export":
        lines = map("{},{},-".format, people.values(), chance.sample(range(1, 12), 6))
        content = "\n".join(["Name,ID number,Assignment: A (Real)", *lines]).encode()
    owners = {n: each if each in senders else None for n, each in sender.items()}
    return folders, read_gradebook(content, "", points=100), owners


@pytest.mark.parametrize("seed", range(100))
def test_nobody_ever_gets_anothers_grade(seed):
    folders, export, owners = generated_class(Random(seed))
    plan = planned({f"{each}ticket.py": RIGHT for each in folders})
    marks = [Mark(each.key, total=each.submission.id) for each in plan.students]
    results = results_of(plan, {}, Weights(), export, marks)
    cells = column(results.gradebook, export.column)
    for roster_row, cell, owner in zip(export.roster.rows, cells, owners.values(), strict=True):
        if cell in ("", "-") and owner:
            assert "has no grade" in warnings(results) and roster_row not in results.absent
            assert export.platform != "Moodle" or "several groups" in warnings(results)
        else:
            assert cell.strip("-") == str(owner or "")
    for _, number, place in moodle_folders(results):
        assert results.rows[place].total == int(number)


def in_finnish(content):
    headings, end, rest = content.partition(b"\r")
    words = (f"Otsikko {n}" for n in range(headings.count(b",") + 1))
    return ",".join(words).encode() + end + rest.replace(b"ubmi", b"")


@pytest.mark.parametrize("name", ["Participant", "Pair A"])
def test_blind_marking_shows_no_name_from_inside_a_hand_in(name):
    signed = ticket(
        f"# Zoë Núñez\nprint('zoe nunez')\n{RIGHT}",
        f"{FIRST_TEST}\ndef test_zoe_nunez(): assert 0\n",
    )
    files = {
        f"{folder(name, 1)}Zoë-Núñez-katabox.zip": hand_in("Zoë Núñez", files=signed),
        f"{folder(name, 1)}Quentin-Quill-katabox.zip": b"cut short",
    }
    export = worksheet(row(1, "", group=name * (name == "Pair A")), is_blind=True)
    written = handed_back(planned(files), export)
    assert column(written["gradebook.csv"]) != [""]
    for path, content in written.items():
        assert path == "feedback.zip" or not re.search(
            rb"(?i)nunez|ez-|ez<|quill|\\u00f1|\xc3\xb1", content
        ), path


def test_blind_marking_does_not_take_a_katas_name_for_a_students():
    plan = planned({f"{folder('Participant', 1)}ticket.zip": zipped(SIXTY)})
    assert b"[name]" not in handed_back(plan)["feedback/Participant.html"]


def test_feedback_has_the_gradebooks_name_and_points_and_its_word_on_lateness():
    export = worksheet(row(1, "Ada King", "Submitted for grading - 1 hour late"), row(2, "Bo Li"))
    plan = planned(ticket(RIGHT, FIRST_TEST, "king_ada/") | ticket(folder="Bo Li/"))
    written = handed_back(plan, export)
    page = written["feedback/king_ada.html"].decode()
    assert "Feedback for Ada King" in page and "12 <small>of 20</small>" in page and "late" in page
    assert graded(plan, export).late == ["king_ada"]
    names = zipfile.ZipFile(io.BytesIO(written["feedback.zip"])).namelist()
    assert f"{folder('Ada King', 1)}feedback.html" in names


@pytest.mark.parametrize("most", ["20", "20.0", "20.000", "20,000", "20,00000"])
def test_the_maximum_may_have_any_decimals(most):
    export = worksheet(row(1, "Ada King", most=most))
    (ada,) = export.roster.rows
    assert column(export.filled({ada: 78}).content) == ["15,6" if "," in most else "15.6"]


EXPORT = (
    b'"First name","Last name","Assignment: Week 1 (Real)","Assignment: Week 1 (Percentage)",'
    b'"Course total (Real)","Last downloaded from this course"\nAda,King,-,-,-,1798214631\n'
)


def test_the_ordinary_export_needs_its_points_and_is_advised_against():
    with pytest.raises(InputError, match="does not say what 'Week 1' is out of: give --points"):
        read_gradebook(EXPORT, "export.csv")
    export = read_gradebook(EXPORT, "export.csv", points=20)
    results = graded(planned(ticket(RIGHT, FIRST_TEST, folder("Ada King", 4))), export)
    assert results.gradebook == EXPORT.replace(b"King,-", b"King,12")
    assert "overrides every row for good" in warnings(results)


def test_a_participants_number_or_a_groups_name_is_not_an_id_number():
    content = b'First name,Last name,ID number,"Assignment: A (Real)"\nBo,Li,7,-\nBo,Li,8,-\n'
    for name in ("Bo Li", "8"):
        export = read_gradebook(content, "", points=20)
        assert graded(planned(ticket(folder=folder(name, 7))), export).gradebook == content


def test_those_in_no_group_share_a_grade_and_the_teacher_is_told():
    rows = row(1, "Ada King", group="Default group"), row(2, "Bo Li", group="Default group")
    plan = planned(ticket(folder="Default group_assignsubmission_file/"))
    results = graded(plan, worksheet(*rows))
    assert column(results.gradebook) == ["20", "20"] and "in no group" in warnings(results)


@pytest.mark.parametrize("status", ["Draft (not submitted)", "No submission"])
def test_work_that_the_worksheet_does_not_have_as_submitted_is_a_warning(status):
    export = worksheet(row(1, "Ada King", status, "A"))
    results = graded(planned(ticket(folder=folder("A", 4))), export)
    assert column(results.gradebook) == ["20"] and "shows nothing submitted" in warnings(results)


def test_a_blind_pair_is_asked_for_its_rows():
    plan = planned({f"{folder('Participant', 1)}a.zip": hand_in("Ada King", "Bo Li")})
    export = worksheet(row(1, ""), row(2, "", "No submission"), is_blind=True)
    assert "Participant is a pair's work, but has one row" in warnings(graded(plan, export))
    results = graded(plan, export, [Mark("Participant", "1; 2")])
    assert (column(results.gradebook), warnings(results)) == (["20", "20"], "")


def feedback_zip(plan, export, marks=()):
    archive = zipfile.ZipFile(io.BytesIO(handed_back(plan, export, marks)["feedback.zip"]))
    return {name.removesuffix("feedback.html"): archive.read(name) for name in archive.namelist()}


def test_a_groups_feedback_is_for_the_work_that_gave_its_grade():
    late = [download_in("mail.zip", io.BytesIO(hand_in("Bo Li")))]
    plan = planned(under(folder("A", 7), SIXTY), late=late)
    export = worksheet(row(1, "Ada King", group="A"), row(2, "Bo Li", group="A"))
    for marks, points in [([], b"12 <small>"), ([Mark("Bo Li", "1; 2")], b"20 <small>")]:
        ((name, page),) = feedback_zip(plan, export, marks).items()
        assert name == folder("A", 7) and points in page


def test_the_scorm_report_is_checked_afresh():
    def attempt(name, user, number, response):
        return (
            f'"{name}"\t{user}@example.org\t{number}\t"1:00 PM"\t"2:00 PM"\t100\t100\t{response}\n'
        )

    full, wrong = (
        b64encode(hand_in("Ada O'Neil", files=each)).decode() for each in (None, ticket(WRONG))
    )
    report = 'Name\t"Email address"\tAttempt\tStarted\tLast\tScore\tWeek\t"Response 0"\n'
    report += attempt("Ada O&#039;Neil", "u2", 1, full) + attempt("Ada O&#039;Neil", "u2", 2, wrong)
    report += attempt("Bo Li", "u3", 1, full[:255]) + attempt("Ada O&#039;Neil", "u9", 1, full)
    report += '"A Teacher"\tt@example.org\t-\t-\t-\t-\t"Not attempted"\t\n'
    plan = plan_class(download_in("report.txt", io.BytesIO(report.encode())))
    export = worksheet(row(1, "Ada O'Neil", ""), row(2, "Ada O'Neil"), row(3, "Bo Li"))
    results = graded(plan, export)
    assert (len(results.rows), column(results.gradebook)) == (
        3,
        ["", f"{(WRONG_UNTESTED + 40) / 5:g}", "0"],
    )
    assert "does not carry its assignment" in warnings(results)
    assert "cannot be read" in warnings(results) and "not with the id u9@" in warnings(results)


@pytest.mark.parametrize("is_blind", [False, True])
def test_a_worksheet_in_another_language_has_groups_by_its_shape(is_blind):
    rows = row(1, "Ada King", group="B"), row(2, "Bo Li", group="A")
    export = read_gradebook(in_finnish(worksheet_bytes(*rows, is_blind=is_blind)), "")
    plan = planned(ticket(folder=folder("A", 1)))
    assert column(graded(plan, export).gradebook, export.column) == ["", "20"]
    assert (export.is_blind, list(feedback_zip(plan, export))) == (is_blind, [folder("A", 1)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("individual", "20 15.6 12 5 8 "),
        ("individual-flat", "20 15.6 12 5 8 "),
        ("graded", "20.00 15.60 12.00 5.00 8.00 "),
        ("blind", "20 15.6 12 5 8 "),
        ("pairs2", "20 15.6 15.6 5 5 20"),
        ("pairs3", "20 15.6 15.6 5 20 5"),
    ],
)
def test_a_real_moodles_files(name, right):
    content = outside_file(f"moodle/{name.removesuffix('-flat')}-worksheet.csv").read_bytes()
    plan = planned(outside_file(f"moodle/{name}-download.zip").read_bytes(), pack=real_assignment())
    results = graded_in_full(plan, read_gradebook(content, ""))
    assert (column(results.gradebook), warnings(results)) == (right.split(" "), "")


def real_assignment():
    """The kata as it was then, since a change of its mistakes would move the scores."""
    with zipfile.ZipFile(outside_file("moodle/individual-download.zip")) as download:
        handin = download.read(next(n for n in download.namelist() if n.endswith(".zip")))
    return read_assignment(zipfile.ZipFile(io.BytesIO(handin)).read("week1.katabox"))
