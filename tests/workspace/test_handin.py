import io
import json
import os
import stat
import zipfile

import pytest

from katabox.errors import InputError
from katabox.workspace import export as packing
from katabox.workspace.create import restored_workspace
from katabox.workspace.handin import MANIFEST, Handin, name_in, unzipped, zipped
from katabox.workspace.summary import summary_in
from tests.workspace.helpers import files_in, moments, step, write_files

NAMED = {MANIFEST: b'{"format": 1, "name": "Ada"}'}


def zip_of(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def opened(path):
    return unzipped(path.read_bytes())


def test_work_history_and_attempts_move_without_git(kata, root, tmp_path, monkeypatch):
    kata("start", "bowling")
    step(root, passed=False, comment="# first go")
    kata("again", "ticket")
    step(root, passed=False)
    step(root, passed=True)
    write_files(root, {"ticket/data/é.txt": b"\xff", "ticket/env/pyvenv.cfg": b"", "loose.py": b""})
    views = [("status", "--json"), ("replay", "--json"), ("replay", "--attempt", "1")]
    before = [kata(*view) for view in views]
    monkeypatch.setenv("PATH", "")
    assert "loose.py" in kata("handin", "--name", " Zoë  O'Neil ").out
    file = root / "Zoë-O-Neil-katabox.zip"
    assert name_in(zipfile.Path(file, MANIFEST).read_bytes()) == "Zoë O'Neil"
    assert summary_in(opened(file).files, "ticket").is_test_first
    assert "Zoë O'Neil" in kata("init", tmp_path / "home", "--from", file).out
    monkeypatch.chdir(tmp_path / "home")
    assert [kata(*view) for view in views] == before
    assert files_in(tmp_path / "home/attempts") == files_in(root / "attempts")
    assert (tmp_path / "home/ticket/data/é.txt").read_bytes() == b"\xff"
    assert not (tmp_path / "home/ticket/env").exists()
    assert "Zoë O'Neil" in kata("handin", "--out", file).out


def test_code_outside_the_katas_folders_is_named_as_left_out(kata, root):
    write_files(root, {"ticket copy/ticket.py": b"", ".vscode/tool.py": b""})
    assert "folder: ticket copy/ticket.py.\n" in kata("handin", "--name", "Ada").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "--name"), (["--name", " "], "empty"), (["--name", "a\x1b[2J"], "cannot be shown")],
)
def test_a_hand_in_needs_a_name(kata, root, arguments, cause):
    kata("handin", *arguments).assert_refused(cause)


def test_only_this_workspaces_own_hand_ins_are_replaced(kata, root):
    other = zipped(Handin("Ada", {"ticket/ticket.py": b"done at home"}))
    write_files(root, {"home.zip": other})
    for out in ("home.zip", "ticket/ticket.py"):
        kata("handin", "--name", "Ada", "--out", out).assert_refused("already there")
    assert (root / "home.zip").read_bytes() == other
    for _ in range(2):
        assert kata("handin", "--name", "Ada", "--out", "ticket/mine.zip").status == 0
    assert "ticket/mine.zip" not in opened(root / "ticket/mine.zip").files


def test_a_kill_leaves_the_earlier_hand_in_or_the_new_one(kata, root):
    kata("handin", "--name", "Ada", "--out", "a.zip")
    step(root, passed=True)
    states = moments(root, lambda: kata("handin", "--out", "a.zip"))
    kept = {state["a.zip"] for state in states}
    assert kept == {states[0]["a.zip"], (root / "a.zip").read_bytes()}
    assert len(kept) == 2


def test_data_that_does_not_fit_is_left_out_and_named(kata, root, monkeypatch):
    monkeypatch.setattr(packing, "MOST_HANDIN_BYTES", 100_000)
    write_files(root, {"ticket/video.mp4": bytes(100_000), "ticket/small.txt": b"kept"})
    assert "ticket/video.mp4" in kata("handin", "--name", "Ada", "--out", "a.zip").out
    assert opened(root / "a.zip").files["ticket/small.txt"] == b"kept"
    write_files(root, {"ticket/huge.py": bytes(100_000)})
    kata("handin").assert_refused("ticket/huge.py does not fit")


def test_a_packs_folder_travels_sealed(kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kata("pack", "new", "pack")
    kata("init", "school", "--pack", "pack")
    monkeypatch.chdir("school")
    kata("start")
    kata("handin", "--name", "Ada", "--out", "../a.zip")
    last_line = (tmp_path / "pack/leap_year/solution.py").read_bytes().splitlines()[-1]
    assert not any(last_line in file for file in opened(tmp_path / "a.zip").files.values())
    (tmp_path / "pack").rename(tmp_path / "gone")
    kata("init", "../home", "--from", "../a.zip")
    monkeypatch.chdir("../home")
    assert list(json.loads(kata("status", "--json").out)["katas"]) == ["leap_year"]
    assert "sealed" in kata("solution", "--force").err


def link():
    info = zipfile.ZipInfo("ticket/link")
    info.external_attr = stat.S_IFLNK << 16
    return info


BAD_ZIPS = {
    "not a zip": lambda: b"hello",
    "damaged": lambda: zip_of(NAMED)[:-30],
    "has no katabox-handin.json": lambda: zip_of({"ticket/ticket.py": b""}),
    "json is damaged": lambda: zip_of({MANIFEST: b"{"}),
    "has no name": lambda: zip_of({MANIFEST: b'{"format": 1}'}),
    "newer katabox": lambda: zip_of({MANIFEST: b'{"format": 2, "name": "Ada"}'}),
    "unsafe path, ../out.py": lambda: zip_of(NAMED | {"../out.py": b""}),
    "unsafe path, C:": lambda: zip_of(NAMED | {"C:\\out.py": b""}),
    "a link": lambda: zip_of(NAMED | {link(): b"elsewhere"}),
    "a file and a folder": lambda: zip_of(NAMED | {"ticket": b"", "ticket/a.py": b""}),
    "two files named": lambda: zip_of(NAMED | {"ticket/a.py": b"", "ticket\\a.py": b""}),
    "several hand-ins": lambda: zip_of({f"{who}/{MANIFEST}": NAMED[MANIFEST] for who in "ab"}),
    "50 MB": lambda: zip_of(NAMED | {"ticket/zeros": bytes(50_000_000)}),
    "5,000 files": lambda: zip_of(NAMED | {f"ticket/{n}": b"" for n in range(5000)}),
    "is missing": lambda: zipped(Handin("Ada", {}, "week1.katabox")),
    "week1.katabox": lambda: zipped(Handin("Ada", {"week1.katabox": b"?"}, "week1.katabox")),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_is_refused_before_anything_is_written(kata, tmp_path, cause):
    if os.name == "nt" and cause == "two files named":
        pytest.skip("zipfile mends the backslash as it writes")
    (tmp_path / "a.zip").write_bytes(BAD_ZIPS[cause]())
    kata("init", tmp_path / "new", "--from", tmp_path / "a.zip").assert_refused(cause)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_no_damaged_byte_gives_other_work_in_silence():
    handin = Handin("Ada", {"ticket/ticket.py": b"def ticket(a, b, c): ...\n", "ticket/b": b""})
    whole = zipped(handin)
    for place in range(len(whole)):
        for damage in (0x01, 0xFF):
            damaged = whole[:place] + bytes([whole[place] ^ damage]) + whole[place + 1 :]
            try:
                assert unzipped(damaged) == handin, place
            except InputError:
                continue


def test_a_zip_made_again_from_the_unpacked_folder_is_read():
    files = NAMED | {"ticket/a.py": b"1", ".DS_Store": b"", ".git/config": b"", "ticket/": b""}
    again = {f"Ada\\{name}": content for name, content in files.items()} | {"__MACOSX/._a": b""}
    assert unzipped(zip_of(again)) == Handin("Ada", {"ticket/a.py": b"1"})


def test_work_that_is_in_the_way_is_never_replaced(kata, root, tmp_path):
    kata("handin", "--name", "Ada", "--out", "a.zip")
    kata("init", ".").assert_refused("already a workspace")
    busy = write_files(tmp_path / "busy", {"ticket/ticket.py": b"mine"})
    kata("init", busy, "--from", "a.zip").assert_refused("in the way")
    assert files_in(busy) == {"ticket/ticket.py": b"mine"}


def test_a_killed_restore_is_no_workspace_and_can_run_again(tmp_path):
    handin = Handin("Ada", {"ticket/ticket.py": b"code", "ticket/test_ticket.py": b"tests"})
    live = tmp_path / "live"
    states = moments(live, lambda: restored_workspace(live, handin, commits=False))
    assert len(states) > 5
    for number, state in enumerate(states):
        survivor = write_files(tmp_path / str(number), state)
        if "katabox.toml" not in state:
            restored_workspace(survivor, handin, commits=False)
        assert files_in(survivor / "ticket") == files_in(live / "ticket")
