"""What lies beside the work costs nothing, and what is past a limit is refused unread."""

import io
import stat
import zipfile

import pytest

from katabox.classroom.folders import opened_download
from katabox.classroom.plan import plan_class
from katabox.classroom.submissions import uploads
from katabox.classroom.submissions.downloads import Download
from katabox.errors import InputError, MachineError
from katabox.files import archives
from katabox.files.archives import Entry
from tests.classroom.downloads import (
    RIGHT,
    WRONG,
    as_bytes,
    doubts_of,
    download_of,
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

BO = ticket(folder="bo/")
ENVIRONMENT = {
    "pyvenv.cfg": "",
    "bin/activate_this.py": "print()",
    **{f"lib/python3.12/site-packages/big/m{n}.py": "" for n in range(uploads.MOST_FILES + 1)},
}


def never_read():
    raise AssertionError("this file is not needed")


def with_entries(files, *more):
    return plan_class(Download("class", [*download_of("", as_bytes(files)).entries, *more]))


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    "beside",
    [
        {"demo.mp4": bytes(26_000_000), "again.mov": bytes(26_000_000)},
        under("env/", ENVIRONMENT),
        ENVIRONMENT,
        {f".git/objects/{n}.py": "" for n in range(uploads.MOST_FILES + 1)},
        {"Icon\r": "", "__MACOSX/._ticket.py": "\0", "#ticket.py#": WRONG, "ticket.py~": WRONG},
    ],
    ids=["videos", "environment", "inside an environment", "git", "leftovers"],
)
def test_what_is_not_needed_costs_nothing(beside, pack):
    plan = planned(zipped({"ada.zip": pack(beside | ticket())} | BO))
    assert (works_of(plan)["ada"]["ticket"], notes_of(plan, "ada")) == (ticket(), "")


def test_a_video_is_not_even_read():
    plan = with_entries(ticket(folder="ada/"), Entry("ada/film", 10**10, never_read))
    assert totals(plan) == {"ada": 100}


def test_a_huge_archive_is_read_where_it_lies(monkeypatch):
    monkeypatch.setattr(archives, "HELD_IN_MEMORY", 10)
    assert (
        totals(planned(zipped({"ada.zip": zipped({"a.zip": zipped(ticket())})} | BO)))["ada"] == 100
    )


@pytest.mark.parametrize(
    "folder", ["HW 12:10/", "#1 what?/", "my work\\", "a:b/", "done.zip/", "work./"]
)
def test_odd_names_are_harmless(folder):
    files = ticket(folder=folder) | {f"{folder}why?.txt": "so", f"{folder}nul.csv": "1"}
    plan = planned({"ada.zip": zipped(files)} | BO)
    assert works_of(plan)["ada"]["ticket"] == ticket() | {"why_.txt": "so", "_nul.csv": "1"}
    assert notes_of(plan, "ada") == ""


def with_password(data):
    place = data.index(b"PK\1\2") + 8
    return data[:place] + b"\1" + data[place + 1 :]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (lambda: zipped({"ticket.py": bytes(uploads.MOST_BYTES + 1)}), "50 MB"),
        (lambda: tarred({"ticket.py": bytes(uploads.MOST_BYTES + 1)}), "50 MB"),
        (lambda: zipped(ticket() | {f"{n}.py": "" for n in range(2000)}), "2,000 files"),
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped(ticket())})}), "zips are nested"),
        (lambda: zipped(ticket(folder="a/" * 30)), "nested more than 20"),
        (lambda: zipped(ticket())[:-30], "damaged or cut short"),
        (lambda: tarred(ticket())[:-200], "cannot be read"),
        (lambda: b"Rar!\x1a\x07", "not a zip or a tar"),
        (lambda: b"", "not a zip or a tar"),
        (lambda: with_password(zipped({"ticket.py": RIGHT})), "needs a password"),
    ],
)
def test_a_refused_submission_says_why_and_stops_no_other(archive, cause):
    plan = planned({"ada.zip": archive()} | BO)
    assert totals(plan) == {"ada": 0, "bo": 100}
    assert cause in doubts_of(plan)


def test_archives_are_refused_by_their_stated_size(monkeypatch):
    plan = with_entries(BO, Entry("ada/all.zip", 10**10, never_read))
    assert "over 500 MB" in doubts_of(plan)
    monkeypatch.setattr(archives, "MOST_ARCHIVE_BYTES", 100_000)
    plan = planned({"ada.tgz": tarred({"film.mp4": bytes(200_000)} | ticket())} | BO)
    assert "The submission was refused: it is over the limit" in doubts_of(plan)


def test_an_unreadable_archive_does_not_hide_the_files_beside_it():
    plan = planned(under("ada/", ticket() | {"a.zip": "x", "b.rar": "x"}) | BO)
    assert totals(plan) == {"ada": 100, "bo": 100}
    assert len(plan.students[0].notes) == 2


def test_paths_and_links_in_a_zip_cannot_leave_it():
    link = zipfile.ZipInfo("link/ticket.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"../ticket.py": RIGHT, "/ticket.py": RIGHT, "C:\\ticket.py": RIGHT, link: "../x"}
    plan = planned({"ada.zip": zipped(files)} | BO)
    assert works_of(plan)["ada"] == {}
    assert doubts_of(plan).count("was left out") == 4


def test_links_in_a_folder_cannot_leave_their_student(tmp_path):
    write(tmp_path, BO | {"ada/own.txt": "1", "di/kept/code": RIGHT})
    (tmp_path / "ada/ticket.py").symlink_to("../bo/ticket.py")
    (tmp_path / "ada/ticket").symlink_to("../bo")
    (tmp_path / "cy").symlink_to("bo")
    (tmp_path / "di/ticket.py").symlink_to("kept/code")
    with opened_download(tmp_path) as download:
        plan = plan_class(download)
        assert totals(plan) == {"ada": 0, "bo": 100, "cy": 0, "di": 60}
    assert doubts_of(plan).count("was left out") == 3


def test_a_fault_of_the_disk_gives_no_score():
    def failing():
        raise OSError(5, "Input/output error")

    for entry in (
        Entry("ada/ticket.py", 9, failing),
        Entry("ada.zip", 9, failing),
        Entry("ada/", fault="Input/output error"),
    ):
        results = graded(with_entries(BO, entry))
        assert [row.total for row in results.rows] == [None, 100]
        assert results.failures[0].reason.endswith("cannot be read: Input/output error")


def test_damage_to_the_platforms_own_zip_is_not_the_students():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in (BO | {"ada/ticket.py": WRONG}).items():
            archive.writestr(name, content)
    assert totals(planned(data.getvalue().replace(b">= 10", b"?? 10"))) == {"ada": None, "bo": 100}
    with pytest.raises(InputError, match="cut short"):
        planned(data.getvalue()[:-30])


def test_files_that_change_during_grading_are_not_checked(tmp_path):
    with opened_download(write(tmp_path, BO)) as download:
        plan = plan_class(download)
        write(tmp_path, {"bo/ticket.py": WRONG})
        with pytest.raises(MachineError, match="changed"):
            plan.works(plan.batches[-1])
