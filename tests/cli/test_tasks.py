"""Tasks and several assignments, as a learner meets them in a terminal."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.packs.tasks import with_bug
from katabox.packs.terms import Terms
from katabox.workspace.files import MOST_BYTES, read_work
from katabox.workspace.git import git
from katabox.workspace.handin import unzipped
from katabox.workspace.workspace import Workspace
from tests.checking import TICKET, TICKET_TESTS, lesson
from tests.workspace.helpers import files_in, moments, write_files


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "katas").mkdir()
    monkeypatch.chdir(tmp_path / "katas")


def week(number, **tasks):
    terms = {name: Terms(task) for name, task in tasks.items()}
    path = Path(f"../week{number}.katabox")
    path.write_bytes(assignment_bytes([*map(BUILT_IN.find, tasks)], f"Week {number}", terms=terms))
    return path


def status(kata, key):
    return {
        name: row[key] for name, row in json.loads(kata("status", "--json").out)["katas"].items()
    }


def bug():
    return with_bug(Terms("fix"), lesson("ticket"), read_work(Path("ticket"))).bug


@pytest.mark.slow
def test_a_fix_passes_with_a_test_and_the_mended_code_and_comes_again_with_another_bug(kata):
    kata("init", ".")
    assert "find the bug" in kata("start", "ticket", "--task", "fix").out
    first, untouched = bug(), kata("check", "--json")
    assert untouched.status == 1
    assert first not in untouched.out
    kata("try").assert_refused("choose a call")
    write_files(
        Path("ticket"), {"ticket.py": TICKET.encode(), "test_ticket.py": TICKET_TESTS.encode()}
    )
    assert kata("check").status == 0
    assert kata("solution").out == lesson("ticket").solution
    kata("again")
    assert bug() != first
    assert status(kata, "task")["ticket"] == "fix"
    assert json.loads(kata("replay", "--attempt", "1", "--json").out)["steps"][0]["changes"] == []


def test_the_bar_passes_a_test_task_and_can_be_raised(kata):
    kata("init", ".", "--catch", "30")
    kata("start", "ticket", "--task", "test")
    Path("ticket/test_ticket.py").write_text(TICKET_TESTS.partition("def test_five")[0])
    assert kata("check").status == 0
    assert "test-first" not in kata("status").out
    kata("try", "ticket(1, 2, 3)").assert_refused("no code of yours")
    kata("init", ".", "--catch", "100")
    assert kata("check").status == 1


def test_only_an_untouched_kata_changes_task_without_starting_again(kata):
    kata("init", ".")
    kata("start", "ticket")
    kata("start", "ticket", "--task", "test")
    assert not Path("ticket/ticket.py").exists()
    Path("ticket/test_ticket.py").write_text("# mine")
    kata("start", "ticket", "--task", "fix").assert_refused("kata again ticket --task fix")
    kata("again", "ticket", "--task", "write")
    assert read_work(Path("ticket")) == BUILT_IN.find("ticket").starting_files()
    assert Path("attempts/ticket-1/test_ticket.py").read_text() == "# mine"


def test_an_assignments_terms_cannot_be_eased(kata):
    file = week(1, ticket="write")
    kata("init", ".", "--pack", file, "--catch", "10").assert_refused("teacher sets")
    kata("init", ".", "--pack", file)
    kata("start", "ticket", "--task", "fix").assert_refused("cannot be changed")
    kata("start", "ticket")
    kata("again", "--task", "test").assert_refused("cannot be changed")
    Path("ticket/README.md").write_text("katabox task: test")
    assert status(kata, "task") == {"ticket": "write"}


def test_one_kata_in_two_weeks_is_two_pieces_of_work(kata):
    kata("init", ".", "--pack", week(1, ticket="write"))
    kata("start")
    Path("ticket/ticket.py").write_text("# week 1")
    added = kata("init", ".", "--pack", week(2, ticket="test", bowling="write"))
    assert "called ticket-week2" in added.out
    assert "Started ticket-week2" in kata("start").out
    Path("ticket-week2/test_ticket.py").write_text(TICKET_TESTS)
    kata("again")
    assert status(kata, "task") == {"ticket": "write", "ticket-week2": "test", "bowling": "write"}
    assert "Week 1: 0 of 1 passed" in kata("status").out
    assert "week2.katabox" in git(Path(), "ls-files")
    kata("handin", "--name", "Ada", "--name", "Bo")
    kata("handin", "--assignment", "week 1").assert_refused("whose work")
    kata("handin", "--assignment", "week 1", "--name", "Ada")
    one, two = (
        unzipped(Path(f"{name}-katabox.zip").read_bytes()).files
        for name in ("Ada-Week-1", "Ada-Bo-Week-2")
    )
    assert one["ticket/ticket.py"] == b"# week 1"
    assert two["attempts/ticket-1/test_ticket.py"].decode() == TICKET_TESTS
    assert "ticket/ticket.py" not in two
    assert not any("ticket-" in path for path in one)
    kata("handin", "--assignment", "Week 3").assert_refused("Week 2 (week2.katabox)")

    kata("init", "../home", "--from", "Ada-Week-1-katabox.zip")
    assert "Added Week 2" in kata("init", "../home", "--from", "Ada-Bo-Week-2-katabox.zip").out
    for folder in ("ticket", "ticket-week2", "attempts"):
        assert files_in(Path("../home", folder)) == files_in(Path(folder))


def test_an_assignment_that_is_handed_out_again_keeps_its_work(kata):
    kata("init", ".", "--pack", week(1, ticket="write", bowling="write"))
    kata("start", "ticket")
    kata("start", "bowling")
    kata("handin", "--name", "Ada", "--out", "../old.zip")
    said = kata("init", ".", "--pack", week(1, ticket="fix", potter="write")).out
    assert all(
        each in said for each in ("New in it: potter", "in it: bowling", "kata again ticket")
    )
    kata("init", ".", "--from", "../old.zip")
    assert status(kata, "task") == {"ticket": "fix", "potter": "write"}
    kata("init", ".", "--pack", week(1, ticket="write", bowling="write"))
    assert status(kata, "state") == {"ticket": "started", "bowling": "started"}


def test_an_assignment_takes_a_folder_only_from_practice_that_was_not_started(kata):
    kata("init", ".")
    kata("start", "ticket")
    kata("init", ".", "--pack", week(1, ticket="fix", bowling="fix"))
    tasks = status(kata, "task")
    assert [name for name in tasks if tasks[name] == "fix"] == ["ticket-week1", "bowling"]
    assert tasks["bowling-practice"] == tasks["ticket"] == "write"


def test_a_kill_while_adding_leaves_a_workspace_that_opens(kata, tmp_path):
    kata("init", ".", "--pack", week(1, bowling="write"))
    kata("init", ".", "--pack", week(2, ticket="write"))
    files = [week(1, bowling="write", ticket="fix"), week(3, ticket="test")]
    states = moments(Path(), lambda: [kata("init", ".", "--pack", file) for file in files])
    assert len(states) > 5
    for number, state in enumerate(states):
        workspace = Workspace(write_files(tmp_path / str(number), state))
        assert len(set(map(workspace.name, workspace.katas))) == len(workspace.katas)


@pytest.mark.slow
def test_data_over_the_limit_is_named_and_nobody_is_blamed(kata):
    kata("init", ".")
    kata("start", "ticket")
    files = {"ticket.py": TICKET.encode(), "test_ticket.py": TICKET_TESTS.encode()}
    write_files(Path("ticket"), files | {"big.csv": bytes(MOST_BYTES + 1)})
    assert "big.csv was left out" in kata("check").out
    for name in ('"big.csv"', '"big" + ".csv"'):
        reader = f"def test_data():\n    open({name}).close()\n    assert ticket(1, 2, 3) == 0\n"
        Path("ticket/test_ticket.py").write_text(TICKET_TESTS + reader)
        kata("check").assert_refused("big.csv was left out")
    finder = "import glob\ndef test_data():\n    assert glob.glob('*.csv')\n"
    Path("ticket/test_ticket.py").write_text(TICKET_TESTS + finder)
    kata("check").assert_refused("big.csv was left out")


@pytest.mark.slow
def test_an_editor_with_no_terminal_can_check(kata):
    kata("init", ".")
    kata("start", "ticket")
    done = subprocess.run([sys.executable, "-S", "check.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (1, kata("check").out.split())
    assert "check.py" not in kata("handin", "--name", "Ada").out + git(Path(), "status", "-s")
    Path("check.py").write_text("# my own")
    kata("start", "bowling")
    assert Path("check.py").read_text() == "# my own"


def test_an_editor_with_no_terminal_is_told_of_before_the_tutorial_and_each_kata(kata):
    for command in (["init", "."], ["start", "ticket"]):
        assert str(Path("check.py").absolute()) in kata(*command).out
