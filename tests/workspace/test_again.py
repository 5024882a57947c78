import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from katabox.workspace.files import read_work
from katabox.workspace.workspace import Workspace
from tests.workspace.helpers import KATA, files_in, moments, step, write_files

EXTRAS = {"notes.txt": b"mine", "tests/test_more.py": b"# more", ".hidden": b"h", "old.bak": b"b"}


def test_everything_is_set_aside_and_the_kata_starts_afresh(kata, root, progress):
    step(root, passed=False)
    step(root, passed=True)
    work = files_in(write_files(root / "ticket", EXTRAS))
    assert "attempts/ticket-1/" in kata("again").out
    assert files_in(root / "attempts/ticket-1") == work
    assert files_in(root / "ticket") == KATA.starting_files()
    assert progress("state", "attempts", "red", "test_first") == ["started", 2, 0, False]
    assert kata("solution", "ticket").status == 1
    assert "attempts/ticket-2/" in kata("again", "ticket").out
    assert "attempt 3" in kata("status").out


def test_a_hand_in_warns_that_only_the_new_attempt_is_graded(kata, root):
    step(root, passed=True)
    kata("again")
    assert "not those set aside: ticket." in kata("handin", "--name", "Ada").out


def test_a_terminal_in_the_katas_folder_stays_with_the_new_attempt(kata, root, monkeypatch):
    step(root, passed=True)
    monkeypatch.chdir("ticket")
    kata("again")
    assert Path.cwd() == root / "ticket"


def test_a_virtual_environment_stays_where_it_works(kata, root):
    write_files(root / "ticket", {"env/pyvenv.cfg": b""})
    kata("again")
    assert (root / "ticket/env/pyvenv.cfg").exists()
    assert not (root / "attempts/ticket-1/env").exists()


def test_only_a_kata_that_was_tried_can_be_done_again(kata, root, progress):
    kata("again", "bowling").assert_refused("kata start bowling")
    step(root, passed=True)
    (root / "ticket").rename(root / "elsewhere")
    assert kata("again", "ticket").status == 0
    assert progress("state", "attempts") == ["started", 2]


@pytest.mark.slow
def test_plain_pytest_skips_attempts_unless_it_is_sent_there(kata, root):
    step(root, passed=False)
    kata("again")
    step(root, passed=True)

    def run(*where):
        command = [sys.executable, "-m", "pytest", "-q", *where]
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1]

    assert run().startswith("3 passed in")
    assert run("attempts/ticket-1").startswith("1 failed, 2 passed in")


def test_a_kill_at_any_moment_leaves_the_attempt_whole(root, tmp_path):
    step(root, passed=True)
    write_files(root / "ticket", EXTRAS)
    work = files_in(root / "ticket")
    visible = {name: work[name] for name in work if not name.startswith((".", "old"))}
    states = moments(root, lambda: Workspace(root).start_again(KATA))
    assert len(states) > 10
    for number, state in enumerate(states):
        survivor = write_files(tmp_path / str(number), state)
        places = [survivor / "ticket", survivor / "attempts/ticket-1"]
        assert any(visible.items() <= files_in(place).items() for place in places)
        Workspace(survivor).start_again(KATA)
        assert files_in(survivor / "ticket") == KATA.starting_files()
        assert set(work.values()) <= set(files_in(survivor / "attempts").values())
        assert not Workspace(survivor).history(KATA).summary().is_passed


def test_replay_shows_this_attempt_or_an_earlier_one(kata, root):
    step(root, passed=False)
    step(root, passed=True)
    kata("again")
    assert "ticket, attempt 1: 2 steps" in kata("replay").out
    assert "0 steps" in kata("replay", "--attempt", "2").out
    assert json.loads(kata("replay", "--json").out)["attempt"] == 2
    assert json.loads(kata("replay", "--attempt", "1", "--json").out)["lights"] == ["red", "green"]
    kata("replay", "--attempt", "3").assert_refused("only 2 attempts")


def test_a_second_command_at_once_does_not_take_the_firsts_draft(root, monkeypatch):
    step(root, passed=True)
    work, copy = read_work(root / "ticket"), shutil.copyfile

    def interrupted(source, target):
        copy(source, target)
        monkeypatch.setattr(shutil, "copyfile", copy)
        Workspace(root).start_again(KATA)
        assert target.exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(shutil, "copyfile", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Workspace(root).start_again(KATA)
    assert read_work(root / "attempts/ticket-1") == work
    assert {path.name for path in (root / "attempts").iterdir()} == {"conftest.py", "ticket-1"}
