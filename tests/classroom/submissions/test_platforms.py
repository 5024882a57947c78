"""Each platform's layout gives the right name and score, however it is packed."""

from typing import NamedTuple
from unicodedata import normalize

import pytest

from katabox.classroom.folders import opened_download
from katabox.classroom.plan import plan_class
from katabox.classroom.submissions.platforms import written_date
from tests.classroom.downloads import (
    FIRST_TEST,
    RIGHT,
    STARTER,
    TESTS,
    WRONG,
    doubts_of,
    graded,
    notes_of,
    planned,
    tarred,
    ticket,
    totals,
    under,
    works_of,
    write,
    zipped,
)


class Pupil(NamedTuple):
    first: str
    last: str
    id: int
    score: int
    attempts: dict


# Ada's attempt 10 is late, mends her code, and lacks the tests of attempt 9.
ADA = Pupil("Ada", "Lovelace", 1101, 100, {9: ticket(WRONG), 10: {"ticket.py": RIGHT}})
PUPILS = [
    ADA,
    Pupil("Sam", "Lee", 1102, 100, {1: ticket()}),
    Pupil("Sam", "Lee", 1103, 60, {1: ticket(tests=FIRST_TEST)}),
    Pupil("Zoë", "Núñez", 1104, 40, {1: {"test_ticket.py": TESTS}, 2: ticket(STARTER, FIRST_TEST)}),
    Pupil("Bo", "O'Neil", 1105, 0, {}),
]


def numbered(file, mark):
    return file.replace(".", f"{mark}.", 1)


def full(p):
    """Where there are no ids, two students of one name differ in some other way."""
    return f"{p.first} {p.last}" + " B" * (p.id == 1103)


def with_id(name):
    return lambda p: name(p) + f" ({p.id})" * (p.first == "Sam")


def moodle(separator):
    def path(p, n, file):
        start = f"{p.first} {p.last}_{p.id}_assignsubmission_file"
        return start + separator + numbered(file, f" ({n})")

    return path


def brightspace(separator):
    times = {1: "1201 AM", 2: "101 AM", 9: "959 AM", 10: "1201 PM"}
    return lambda p, n, file: (
        f"{p.id}-255 - {p.first} {p.last} - Oct 2, 2026 {times[n]}{separator}{file}"
    )


def canvas(p, n, file):
    start = f"{p.last}{p.first}".lower().replace("'", "") + "_LATE" * (n == 10)
    return f"{start}_{p.id}_{p.id}{n:02}{len(file):02}_{numbered(file, f'-{n}' * (n > 1))}"


def blackboard(p, n, file):
    return f"Week_1_u_{p.id}_attempt_2026-09-{n:02}-08-01-02" + (f"_{file}" if file else ".txt")


def schoology(p, n, file):
    return f"{p.last}, {p.first} - {p.id}/Revision {n} - {'Late' if n == 10 else 'On time'}/{file}"


class Layout(NamedTuple):
    platform: str
    path: object
    row: object = with_id(lambda p: f"{p.first} {p.last}")
    others: dict = {}  # noqa: RUF012
    tells_lateness: bool = False


RECEIPTS = {
    blackboard(p, n, ""): f"Name: {p.first} {p.last} (u_{p.id})\r\nAssignment: Week_1\r\n"
    for p in PUPILS
    for n in p.attempts or [1]
}
LAYOUTS = {
    "moodle": Layout("Moodle", moodle("/"), others={"Bo O'Neil_1105_assignsubmission_file/": ""}),
    "moodle 4.0": Layout("Moodle", moodle("_/")),
    "moodle flat": Layout("Moodle", moodle("_")),
    "canvas": Layout(
        "Canvas", canvas, lambda p: f"{p.last}{p.first}_{p.id}".lower(), tells_lateness=True
    ),
    "blackboard": Layout(
        "Blackboard",
        blackboard,
        lambda p: f"{p.first} {p.last}" + f" (u_{p.id})" * (p.first == "Sam"),
        RECEIPTS,
    ),
    "brightspace": Layout("Brightspace", brightspace("/"), others={"index.html": "<html>"}),
    "brightspace flat": Layout("Brightspace", brightspace(" - "), others={"index.html": "<html>"}),
    "teams": Layout(
        "Teams",
        lambda p, n, file: f"Submitted files/{full(p)}/Week 1/Version {n}/{file}",
        full,
        {"Working files/Bo O'Neil/Week 1/ticket.py": RIGHT},
    ),
    "teams, opened": Layout("Teams", lambda p, n, file: f"{full(p)}/HW/Version {n}/{file}", full),
    "schoology": Layout(
        "Schoology",
        schoology,
        with_id(lambda p: f"{p.last}, {p.first}"),
        {"O'Neil, Bo - 1105/": ""},
        tells_lateness=True,
    ),
    "google": Layout(
        "Google Classroom", lambda p, n, file: f"{full(p)} - {numbered(file, f'({n})')}", full
    ),
    "git": Layout(
        "git",
        lambda p, n, file: f"{full(p)}/ticket/{numbered(file, f' ({n})')}",
        full,
        {f"{full(p)}/.git/HEAD": "ref: refs/heads/main" for p in PUPILS},
    ),
}
PACKINGS = {
    "loose": lambda files: files,
    "zip": lambda files: {"work.zip": zipped(under("my katas/ticket/", files))},
    "tar": lambda files: {"work.tar.gz": tarred(under("./", files))},
    "both": lambda files: (
        {"work.zip": zipped(dict(list(files.items())[:1]))} | dict(list(files.items())[1:])
    ),
}


def download(layout, packing="loose"):
    return layout.others | {
        layout.path(p, n, name): content
        for p in PUPILS
        for n, files in p.attempts.items()
        for name, content in PACKINGS[packing](files).items()
    }


@pytest.mark.parametrize("wrapper", ["", "Downloads/Week 1/"], ids=["bare", "wrapped"])
@pytest.mark.parametrize("is_zipped", [False, True], ids=["folder", "zipped"])
@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_names_and_scores(layout, packing, is_zipped, wrapper, tmp_path):
    files = under(wrapper, download(layout, packing))
    write(tmp_path, {"download": zipped(files)} if is_zipped else under("download/", files))
    with opened_download(tmp_path / "download") as opened:
        plan = plan_class(opened)
        results = graded(plan)
    is_bo_listed = bool(set(layout.others) - {"index.html"})
    expected = {layout.row(p): p.score for p in PUPILS if p.attempts or is_bo_listed}
    assert {row.student.name: row.total for row in results.rows} == expected
    assert plan.platform.name == layout.platform
    assert results.missing == [layout.row(PUPILS[-1])] * is_bo_listed
    assert results.late == [layout.row(ADA)] * layout.tells_lateness
    assert "was graded, and not" in notes_of(plan, layout.row(ADA))
    assert not doubts_of(plan)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_mac_spells_accents_apart_and_adds_twins(layout):
    files = {normalize("NFD", name): content for name, content in download(layout).items()}
    twins = {f"__MACOSX/._{name}": "\0" for name in files} | {".DS_Store": "\0"}
    assert totals(planned(zipped(files | twins))) == totals(planned(download(layout)))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_the_zip_alone_in_a_folder_or_beside_its_own_contents(layout):
    files = download(layout)
    expected = totals(planned(files))
    assert totals(planned({"submissions.zip": zipped(files)})) == expected
    beside = planned(files | {"Week One.zip": zipped(files)})
    assert totals(beside) == expected
    assert "Week One was not graded: it holds the work of several" in doubts_of(beside)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_zip_that_does_not_say_how_its_names_are_encoded(encoding):
    name = "Zoë".encode(encoding)
    substitution = "Q" * len(name)
    data = zipped(ticket(folder=f"{substitution}/") | ticket(folder="Bo/"))
    assert list(totals(planned(data.replace(substitution.encode(), name)))) == ["Bo", "Zoë"]


def test_written_dates_are_in_order_of_time():
    dates = [
        *("Sep 30, 2026 1159 PM", "Oct 2, 2026 1201 AM", "Oct 2, 2026 801 AM"),
        *("Oct 2, 2026 10_00\N{NARROW NO-BREAK SPACE}AM", "Oct 2, 2026 1200 PM"),
        *("2 October, 2026 1:05 p.m.", "2 oct. 2026 20 h 01", "Oct 10, 2026 101 AM"),
        *("2026-11-01 0800", "Jan 1, 2027 101 AM"),
    ]
    orders = [written_date(date) for date in dates]
    assert orders == sorted(set(orders))
    assert orders[0] == (2026, 9, 30, 23, 59)


def test_a_date_that_is_not_understood_is_a_doubt():
    files = {
        f"7-2 - Ada - {day}-10-2026 0800/ticket.py": c for day, c in {2: WRONG, 3: RIGHT}.items()
    }
    assert "is not understood" in doubts_of(planned(files))


@pytest.mark.parametrize(
    "files",
    [
        {"ada_7_900_ticket.py": WRONG, "ada_7_100_ticket-1.py": RIGHT},
        {"ada_7_900_ticket-9.py": WRONG, "ada_7_100_ticket-10.py": RIGHT},
        {"ada_7_99_ticket.py": WRONG, "ada_7_100_ticket.py": RIGHT},
        {"ada_7_900_ticket-1.py": WRONG, "ada_late_7_100_ticket.py": RIGHT},
        {"ada_7_100_ticket-1.py": WRONG, "ada_7_900_a.zip": zipped({"ticket.py": RIGHT})},
        {"ada_7_100_ticket.py": RIGHT, "ada_7_101_ticket_old.py": WRONG},
        {"ada_7_100_a/ticket.py": RIGHT, "ada_7_100_a.zip": zipped({"ticket.py": RIGHT})},
        {"ada_7_100_ticket.py": RIGHT, "ada_7_text.html": "See my file."},
    ],
)
def test_the_latest_file_on_canvas(files):
    assert works_of(planned(files))["ada_7"]["ticket"]["ticket.py"] == RIGHT


def test_blackboard_without_receipts_gives_user_names():
    files = {blackboard(p, 1, "ticket.py").replace("_u_", "_u"): RIGHT for p in PUPILS[:2]}
    assert list(works_of(planned(files))) == ["u1101", "u1102"]


def test_moodles_online_text_is_the_same_students():
    files = under("Ada_7_assignsubmission_file/", ticket())
    text = {f"{who}_assignsubmission_onlinetext/onlinetext.html": "hi" for who in ("Ada_7", "Bo_8")}
    plan = planned(files | text)
    assert totals(plan) == {"Ada": 100, "Bo": 0}
    assert "It holds: onlinetext.html" in doubts_of(plan)


def test_versions_of_two_assignments_in_teams_have_no_order():
    files = {
        "Submitted files/Ada/Week 1/Version 2/ticket.py": WRONG,
        "Submitted files/Ada/Retake/Version 1/ticket.py": RIGHT,
    }
    assert "different assignments" in doubts_of(planned(files))


def test_work_sent_by_mail_can_be_added_to_a_download():
    plan = planned(download(LAYOUTS["moodle"]) | {"Cy.zip": zipped(ticket())})
    assert totals(plan)["Cy"] == 100
    assert "a student of its own: Cy" in doubts_of(plan)
