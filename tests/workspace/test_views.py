"""What init, start, status, solution and replay show."""

import json
import shutil
import sys

import pytest

from katabox.console.paths import expanded
from katabox.console.terminal import wrapped
from katabox.workspace.replay import caption_of, changes_between
from tests.workspace.helpers import KATA, step


def test_a_tilde_is_the_home_folder_in_any_shell(kata, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    kata("init", "~/my-katas")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert (tmp_path / "home/my-katas/katabox.toml").exists()
    assert [str(expanded(name)) for name in ("~$marks.csv", "a~")] == ["~$marks.csv", "a~"]


@pytest.mark.parametrize(("option", "status"), [([], 1), (["--with-solutions"], 0)])
def test_an_assignment_is_copied_in_and_stays_sealed(kata, tmp_path, monkeypatch, option, status):
    monkeypatch.chdir(tmp_path)
    kata("assign", "--katas", "ticket", "--title", "Week 1", "--out", "week1.katabox", *option)
    assert "for Week 1" in kata("init", "school", "--pack", "week1.katabox").out
    (tmp_path / "week1.katabox").unlink()
    monkeypatch.chdir(shutil.move("school", tmp_path / "moved"))
    assert "Started ticket" in kata("start").out
    shown = kata("solution", "ticket", "--force")
    assert (shown.status, "def ticket" in shown.out) == (status, status == 0)


def test_start_shows_the_statement(kata, root):
    assert kata("start", "ticket").out.startswith(KATA.text("statement.md"))


def test_status_tells_how_the_pass_came_about(kata, root, progress):
    step(root, passed=False)
    kata("solution", "--force")
    step(root, passed=True)
    assert (
        "1 red, 1 green; test-first; 0 hints; solution seen before the pass" in kata("status").out
    )
    assert progress("practises") == [KATA.practises]


def test_status_and_replay_fit_a_narrow_terminal(kata, root, monkeypatch):
    for number in range(40):
        step(root, passed=number % 2, comment=f"# {number}")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("NO_COLOR", "1")
    lines = kata("status").out.splitlines() + kata("replay").out.splitlines()[:4]
    assert max(map(len, lines)) < 60
    assert "".join(lines[-3:-1]).split() == ["R", "G"] * 20


def test_a_short_command_is_not_broken_across_lines(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "30")
    assert wrapped("When you are ready, run `kata check`.").splitlines()[1] == "`kata check`."


def test_replay_is_the_lights_and_then_each_steps_changes(kata, root):
    step(root, passed=False)
    step(root, passed=True, comment="# \x1b[2J\u202e")
    lines = kata("replay").out.splitlines()
    assert lines[:2] == ["ticket: 2 steps", "  R G"]
    assert lines.index("  test_ticket.py") < lines.index("  ticket.py")
    assert "    + def test_big_gap():" in lines
    assert lines[-3:] == [
        "    -     return 5 if x - z >= 10 or y - z >= 10 else 0",
        "    +     return 5 if x - z == 10 or y - z == 10 else 0",
        "    + # \\x1b[2J\\u202e",
    ]


def test_replay_says_which_old_steps_have_no_files(kata, root):
    (root / ".katabox/history").mkdir()
    (root / ".katabox/history/ticket.jsonl").write_text('{"event": "check", "files": "00"}\n')
    step(root, passed=True)
    old, new = json.loads(kata("replay", "--json").out)["steps"]
    assert (old["light"], old["changes"], len(new["changes"])) == ("red", None, 2)
    assert "not kept" in kata("replay").out


@pytest.mark.parametrize(
    ("check", "caption"),
    [
        ({"light": "amber"}, "nothing could run"),
        ({"light": "red", "failing": "test_spare"}, "test_spare fails"),
        ({"light": "green", "wrong": "test_gap"}, "test_gap is a wrong test"),
        ({"light": "green", "tests": 3}, "3 tests pass"),
        ({"light": "green", "passed": True}, "the kata passes"),
    ],
)
def test_each_step_says_what_happened(check, caption):
    assert caption_of(check) == caption


def test_changes_of_any_kind_of_file_are_named():
    old = {"gone.py": b"a\n", "wide.py": b"a\nb\n"}
    new = {
        "picture.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        "wide.py": "a\r\nc\r\n".encode("utf-16"),
    }
    assert [(change.kind, change.diff[1:]) for change in changes_between(old, new)] == [
        ("removed", ["-a"]),
        ("added", []),
        ("changed", [" a", "-b", "+c"]),
    ]
