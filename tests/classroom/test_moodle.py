"""Groups, blind marking, the ordinary export and the SCORM report."""

import io
import re
import zipfile
from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from katabox.classroom.gradebook import read_gradebook
from katabox.classroom.plan import plan_class
from katabox.classroom.results import person_of, results_of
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
)
from tests.classroom.moodle import column, folder, row, warnings, worksheet, worksheet_bytes

REAL = Path(__file__).parents[3] / "shared" / "data" / "moodle"
SIXTY = ticket(RIGHT, FIRST_TEST)
PEOPLE = ["Ada King", "Ada King", "Bo Li", "Li Bo", "Zoë Núñez", "Zoe Nunez", "Pair A", "राम"]
GROUPS = ["Pair A", "Pair_A", "Pair B", "Ada King", "R&D", "1.1", "11", "Participant"]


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


@pytest.mark.parametrize("seed", range(150))
def test_nobody_ever_gets_anothers_grade(seed):
    chance = Random(seed)
    has_groups, is_blind = chance.random() < 0.6, chance.random() < 0.3
    people = dict(zip(chance.sample(range(1, 9), 6), chance.sample(PEOPLE, 6), strict=True))
    groups = dict(zip(chance.sample(range(1, 9), 3), chance.sample(GROUPS, 3), strict=True))
    sender = {number: chance.choice(list(groups)) if has_groups else number for number in people}
    senders = {each for each in sender.values() if chance.random() < 0.8} or {sender[min(people)]}
    names = groups if has_groups else dict.fromkeys(people, "Participant") if is_blind else people
    folders = [folder(names[n].replace("_", " ").replace("&", "amp;"), n) for n in senders]
    plan = plan_of(folders)
    rows = [
        row(
            number,
            name,
            "Submitted for grading" if sender[number] in senders else "No submission",
            groups[sender[number]] if has_groups else "",
        )
        for number, name in people.items()
    ]
    export = worksheet(*rows, is_blind=is_blind)
    results = results_of(plan, {}, Weights())
    matching = export.roster.match(list(map(person_of, results.rows)))
    given = {
        int(each.id): int(student.student.submission.id)
        for student, own in zip(results.rows, matching.rows, strict=True)
        for each in own
    }
    right = {number: each for number, each in sender.items() if each in senders}
    assert given.items() <= right.items()
    are_groups_alike = has_groups and {"Pair A", "Pair_A"} <= set(groups.values())
    assert given == right or (are_groups_alike and matching.problems)
    assert not {int(each.id) for each in matching.missing} & right.keys()


def plan_of(folders):
    return planned({f"{each}ticket.py": RIGHT for each in folders})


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
    assert "cannot be read" in warnings(results) and "not with the id u9@" in warnings(results)


def test_a_worksheet_in_another_language_has_groups_by_its_shape():
    content = worksheet_bytes(row(1, "Ada King", group="B"), row(2, "Bo Li", group="A"))
    content = (
        b"Tunniste,Nimi,Posti,Tila,Ryhma,Arvosana,Maksimi,a,b,c" + content[content.index(b"\r") :]
    )
    results = graded(planned(ticket(folder=folder("A", 1))), read_gradebook(content, ""))
    assert column(results.gradebook, "Arvosana") == ["", "20"]


@pytest.mark.slow
@pytest.mark.skipif(not REAL.is_dir(), reason="the files that a real Moodle wrote are not here")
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
    content = (REAL / f"{name.removesuffix('-flat')}-worksheet.csv").read_bytes()
    plan = planned((REAL / f"{name}-download.zip").read_bytes(), pack=real_assignment())
    results = graded_in_full(plan, read_gradebook(content, ""))
    assert (column(results.gradebook), warnings(results)) == (right.split(" "), "")


def real_assignment():
    """The kata as it was then, since a change of its mistakes would move the scores."""
    with zipfile.ZipFile(REAL / "individual-download.zip") as download:
        handin = download.read(next(n for n in download.namelist() if n.endswith(".zip")))
    return read_assignment(zipfile.ZipFile(io.BytesIO(handin)).read("week1.katabox"))
