import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from katabox.app.practise import Practice
from katabox.workspace.git import commit_pass, git
from katabox.workspace.workspace import Workspace
from tests.workspace.helpers import KATA, files_in, step, write_files

KATAS_FILES = [
    f"ticket/{name}" for name in (".katabox-pass.json", "README.md", "test_ticket.py", "ticket.py")
]


def commit(root):
    step(root, passed=True)
    return commit_pass(Workspace(root), KATA)


def committed(root):
    return git(root, "show", "--name-only", "--format=").split()


def paste(commands):
    for command in commands:
        assert not re.search(r"[;&|'`$%!]", command)  # What the three shells read differently.
        subprocess.run(command, shell=True, check=True, capture_output=True)


def add_hook(root, script):
    write_files(root, {".git/hooks/pre-commit": f"#!/bin/sh\n{script}\n".encode()})
    (root / ".git/hooks/pre-commit").chmod(0o755)


@pytest.fixture
def enter_clone(root, tmp_path, monkeypatch):
    def enter():
        git(tmp_path, "clone", str(root), "clone")
        monkeypatch.chdir(tmp_path / "clone")
        return tmp_path / "clone"

    return enter


def test_a_pass_and_its_marks_travel_with_a_clone(kata, root, enter_clone, progress):
    kata("again")
    step(root, passed=False)
    kata("solution", "--force")
    commit(root)
    clone = enter_clone()
    keys = ("state", "test_first", "solution_seen", "attempts")
    assert progress(*keys) == ["passed", True, True, 2]
    assert commit(clone).message == "Nothing new to commit."
    step(clone, passed=False)
    assert progress(*keys) == ["passed", True, True, 2]
    assert json.loads(kata("replay", "--json").out)["lights"] == ["green", "red"]
    kata("again")
    assert progress("state", "test_first", "attempts") == ["started", False, 3]


@pytest.mark.parametrize(
    ("message", "state"), [("Pass ticket", "passed"), ("Half done", "started")]
)
def test_a_clone_knows_the_passes_of_the_first_release(root, enter_clone, progress, message, state):
    git(root, "add", "ticket")
    git(root, "commit", "-m", message)
    enter_clone()
    assert progress("state") == [state]


def test_virtual_environments_stay_out_whatever_they_are_called(root):
    signs = (
        ".venv/pyvenv.cfg",
        "my env/pyvenv.cfg",
        "deep/c[1]/conda-meta/history",
        "v/pyvenv.cfg",
    )
    write_files(root / "ticket", dict.fromkeys(signs, b"") | {"v/.gitignore": b"*"})
    assert commit(root).message == "Committed ticket."
    assert committed(root) == KATAS_FILES


def test_git_dir_cannot_send_a_commit_elsewhere(root, tmp_path, monkeypatch):
    git(tmp_path, "init", "other")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "other/.git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "other/.git/index"))
    commit(root)
    assert committed(root) == KATAS_FILES
    assert not git(tmp_path / "other", "log", "--all")
    assert not (tmp_path / "other/.git/index").exists()


@pytest.mark.parametrize("trouble", ["no git", "no identity"])
def test_the_first_commit_makes_up_for_init(kata, tmp_path, monkeypatch, trouble):
    root = tmp_path / "late"
    kata("assign", "--katas", "ticket", "--out", tmp_path / "week1.katabox")
    with monkeypatch.context() as broken:
        broken.setenv("PATH" if trouble == "no git" else "GIT_AUTHOR_NAME", "")
        assert (
            "commits will not yet" in kata("init", root, "--pack", tmp_path / "week1.katabox").out
        )
    Workspace(root).start(KATA)
    assert commit(root).message == "Committed ticket."
    assert committed(root) == KATAS_FILES
    git(tmp_path, "clone", "late", "clone")
    assert Practice(Workspace(tmp_path / "clone")).next_kata() is None


@pytest.mark.parametrize("place", [".", "ticket"])
@pytest.mark.parametrize("lock", ["index.lock", "HEAD.lock"])
def test_the_remedy_for_a_stale_lock_works(root, monkeypatch, place, lock):
    write_files(root, {f".git/{lock}": b"", "ticket/my env/pyvenv.cfg": b""})
    monkeypatch.chdir(place)
    outcome = commit(root)
    assert lock in outcome.message
    paste(outcome.remedy)
    assert committed(root) == KATAS_FILES


def test_the_remedy_works_once_git_is_installed(root, monkeypatch):
    shutil.move(root / ".git", root.parent / "gone")
    with monkeypatch.context() as broken:
        broken.setenv("PATH", "")
        outcome = commit(root)
    assert "git is not installed" in outcome.message
    paste(outcome.remedy)
    assert git(root, "ls-files").split() == [".gitignore", "katabox.toml", *KATAS_FILES]


def test_the_remedy_for_no_identity_works(root, tmp_path, monkeypatch):
    git(root, "config", "user.useConfigOnly", "true")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "settings"))
    monkeypatch.delenv("GIT_AUTHOR_EMAIL")
    outcome = commit(root)
    assert "who you are" in outcome.message
    paste(outcome.remedy)
    assert committed(root) == KATAS_FILES


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo not today; exit 1", "git refused: not today."),
        ("seq 50; echo set user.email; exit 1", "git refused: 1 2 ... 50 set user.email."),
        ("exit 1", "a hook may have failed"),
    ],
)
def test_a_hooks_reason_is_shown_and_not_a_warning_about_line_ends(root, script, reason):
    git(root, "config", "core.autocrlf", "true")
    add_hook(root, script)
    assert reason in commit(root).message


def test_a_repository_inside_the_kata_is_not_committed_as_a_link(root):
    git(root / "ticket", "init")
    assert "of its own" in commit(root).message
    assert committed(root) == [".gitignore", "katabox.toml"]


KILLED_GIT = "#!/bin/sh\nmkdir -p .git/refs/heads\n: > .git/config.lock\nkill -9 $PPID\n"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="The stand-in for git is a shell script")
@pytest.mark.parametrize("is_restored", [False, True])
def test_an_init_that_is_killed_in_git_leaves_no_half_repository(kata, root, tmp_path, is_restored):
    kata("handin", "--name", "Ada", "--out", tmp_path / "ada.zip")
    (write_files(tmp_path, {"bin/git": KILLED_GIT.encode()}) / "bin/git").chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, "-m", "katabox", "init", "new", *["--from", "ada.zip"] * is_restored]
    assert subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}).returncode == -9
    assert not (tmp_path / "new/.git").exists()
    Workspace(tmp_path / "new").start(KATA)
    assert commit(tmp_path / "new").message == "Committed ticket."


@pytest.mark.parametrize("left", [{}, {"config.lock": b""}, {"HEAD": b"ref: refs/heads/main\n"}])
def test_a_repository_that_was_left_half_made_is_set_aside(root, tmp_path, left):
    (root / ".git").rename(tmp_path / "whole")
    (write_files(root / ".git", left) / "refs/heads").mkdir(parents=True)
    assert commit(root).message == "Committed ticket."
    [aside] = root.glob(".katabox/half-made*")
    assert files_in(aside) == left


@pytest.mark.parametrize("lost", ["HEAD", "objects", "refs"])
def test_a_damaged_repository_with_work_in_it_is_left_alone(root, tmp_path, lost):
    (root / ".git" / lost).rename(tmp_path / lost)
    assert commit(root).message.startswith("Not committed: git refused")
    (tmp_path / lost).rename(root / ".git" / lost)
    assert git(root, "log", "--format=%s").strip() == "Start a katabox workspace"
