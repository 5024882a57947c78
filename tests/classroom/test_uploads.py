import stat
import zipfile
from pathlib import PurePosixPath

import pytest

from katabox.classroom import uploads
from katabox.classroom.outputs import as_cell_text
from katabox.classroom.roster import find_students
from katabox.classroom.submissions import homes, restore_names, work_for
from katabox.classroom.uploads import Upload, read_upload
from tests.classroom.generated_class import write_submission, zipped


def uploaded(tmp_path, content):
    path = tmp_path / ("ada.zip" if isinstance(content, bytes) else "ada")
    write_submission(path, content)
    return read(path)


def read(path):
    return read_upload(((path.name, path),))


def test_paths_and_links_in_a_zip_cannot_leave_it(tmp_path):
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"../up.py": "", "/root.py": "", "C:\\drive.py": "", link: "../x", "ok.py": "1"}
    upload = uploaded(tmp_path, zipped(files))
    assert upload.files == {"ada.zip/ok.py": b"1"}
    assert len(upload.problems) == 4


def test_links_in_a_folder_cannot_leave_it(tmp_path):
    write_submission(tmp_path / "bo", {"ticket.py": "bo's"})
    write_submission(tmp_path / "ada", {"own.py": "1"})
    (tmp_path / "ada/ticket.py").symlink_to("../bo/ticket.py")
    (tmp_path / "ada/copy.py").symlink_to("own.py")
    (tmp_path / "ada/ticket").symlink_to("../bo")
    (tmp_path / "cy").symlink_to("bo")
    assert read(tmp_path / "ada").files == {"copy.py": b"1", "own.py": b"1"}
    assert read(tmp_path / "cy").files == {}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"big": bytes(uploads.MOST_BYTES)}, "50 MB"),
        ({str(number): "" for number in range(uploads.MOST_FILES)}, "2,000 files"),
        ({"a.zip": zipped({"b.zip": zipped({})})}, "zips are nested"),
        ({"a/" * 30 + "x": ""}, "folders are nested"),
    ],
    ids=["size", "count", "zips", "folders"],
)
def test_limits(tmp_path, files, cause):
    upload = uploaded(tmp_path, zipped({"ticket.py": "", **files}))
    assert not upload.files
    assert cause in upload.problems[0]


def test_an_unreadable_archive_does_not_hide_the_files_beside_it(tmp_path):
    upload = uploaded(tmp_path, {"a.zip": "x", "b.rar": "x", "ticket.py": "1"})
    assert upload.files == {"ticket.py": b"1"}
    assert len(upload.problems) == 2


def test_who_is_in_the_class(tmp_path):
    exported = {
        "ada": {},
        "ada.zip": b"",
        "Bo_7_assignsubmission_file": {},
        "Bo_7_assignsubmission_onlinetext": {},
        "cy_LATE_12_900_ticket-1.py": b"1",
        "cy_12_901_test_ticket.py": b"2",
        "out": {"grades.csv": "", "grades.json": "", "report.html": ""},
        "list.csv": b"",
        ".x": {},
    }
    for name, content in exported.items():
        write_submission(tmp_path / name, content)
    students, strays = find_students(tmp_path)
    assert list(students) == ["ada", "ada (again)", "Bo_7_assignsubmission_file", "cy_12"]
    assert strays == ["list.csv"]
    assert read_upload(students["cy_12"]).files == {"ticket-1.py": b"1", "test_ticket.py": b"2"}


@pytest.mark.parametrize("name", ["Ticket.py", "ticket (1).py", "ticket-2.py", "ticket.py.txt"])
def test_a_mangled_name_is_restored_unless_that_hides_a_file(name):
    upload = Upload({f"a/{name}": b"1", f"b/{name}": b"2", "b/ticket.py": b"3"})
    restore_names(upload, ["ticket"])
    assert upload.files == {"a/ticket.py": b"1", f"b/{name}": b"2", "b/ticket.py": b"3"}
    assert upload.problems == [f"{name} was graded as ticket.py."]


def test_of_two_copies_the_untouched_starter_is_not_the_one_graded():
    files = {"ticket/ticket.py": b"start\r\n", "final.zip/ticket.py": b"solved"}
    assert list(map(str, homes(files, "ticket", "start\n"))) == ["final.zip", "ticket"]


def test_loose_files_are_sorted_out_by_kata():
    files = {
        "calc_stats.py": b"import helpers",
        "helpers.py": b"",
        "test_more.py": b"import calc_stats",
        "poker.py": b"sorted",
        "test_poker.py": b"import poker",
        "scratch.py": b"min",
    }
    work = work_for(files, PurePosixPath(), "calc_stats", ["calc_stats", "poker"])
    assert set(work) == {"calc_stats.py", "helpers.py", "test_more.py"}


@pytest.mark.parametrize(
    ("name", "cell"),
    [("Ann-Marie", "Ann-Marie"), ("@a", "'@a"), (" -1", "' -1"), ("a;=1+1", "a;'=1+1")],
)
def test_no_name_becomes_a_formula(name, cell):
    assert as_cell_text(name) == cell
