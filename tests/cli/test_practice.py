import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from katabox.workspace.files import MOST_BYTES
from katabox.workspace.git import git
from katabox.workspace.layout import PASS_MARK
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET


@pytest.fixture
def workspace(kata, tmp_path, monkeypatch):
    root = tmp_path / "Zoë's katas"
    assert "kata start" in kata("init", root).out
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def write(kata, workspace):
    kata("start", "ticket")

    def save(code=TICKET, tests=TICKET_TESTS):
        (workspace / "ticket/ticket.py").write_text(code)
        (workspace / "ticket/test_ticket.py").write_text(tests)

    return save


def committed(root):
    return git(root, "show", "--name-only", "--format=").split()


def progress(kata):
    row = json.loads(kata("status", "--json").out)["katas"]["ticket"]
    return {key: row[key] for key in ("state", "red", "green", "test_first")}


def test_init_commits_its_two_files(kata, workspace):
    assert committed(workspace) == [".gitignore", "katabox.toml"]
    assert "format = 1" in (workspace / "katabox.toml").read_text()
    kata("init", ".").assert_refused("already a workspace")


def test_inside_another_repository_nothing_is_committed(kata, tmp_path, monkeypatch):
    git(tmp_path, "init")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/.gitignore").write_text("mine")
    assert "commits are off" in kata("init", tmp_path / "inner").out
    assert "commit = false" in (tmp_path / "inner/katabox.toml").read_text()
    assert (tmp_path / "inner/.gitignore").read_text().startswith("mine\n.katabox/\n")
    assert not (tmp_path / "inner/.git").exists()


def test_commands_say_what_must_come_first(kata, workspace, monkeypatch):
    kata("check").assert_refused("kata start")
    kata("check", "ticket").assert_refused("kata start ticket")
    monkeypatch.chdir(workspace.parent)
    kata("start").assert_refused("cd ")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("format = 3", "newer katabox"), ("format =", "TOML"), ("format = 1\ncommit = 1", "true or")],
)
def test_bad_settings_are_refused(kata, workspace, settings, cause):
    (workspace / "katabox.toml").write_text(settings)
    kata("status").assert_refused(cause)


def test_start_goes_easiest_first_and_never_overwrites(kata, workspace):
    assert "Started elevenish" in kata("start").out
    assert "Started successful_squirrel_party" in kata("start").out
    (workspace / "elevenish/elevenish.py").write_text("mine")
    (workspace / "elevenish/README.md").unlink()
    kata("start", "elevenish")
    assert (workspace / "elevenish/elevenish.py").read_text() == "mine"
    assert (workspace / "elevenish/README.md").read_text().startswith("# Elevenish")


def test_check_takes_this_folders_kata_or_the_last_one_worked_on(kata, write, monkeypatch):
    kata("start", "elevenish")
    assert json.loads(kata("check", "--json").out)["kata"] == "elevenish"
    write(WRONG_TICKET)
    assert json.loads(kata("check", "--json").out)["kata"] == "ticket"
    monkeypatch.chdir("elevenish")
    assert json.loads(kata("check", "--json").out)["kata"] == "elevenish"


def test_the_json_report(kata, write):
    write(WRONG_TICKET)
    result = kata("check", "--json")
    report = json.loads(result.out)
    assert (result.status, report["format"], report["passed"]) == (1, 1, False)
    assert report["rules"] == {"status": "passed", "problems": []}
    assert {"message", "example", "expected", "actual"} <= set(report["code"]["problems"][0])
    assert {"message", "test", "fault"} <= set(report["tests"]["problems"][0])
    assert report["tests"]["count"] == 3
    assert report["mistakes"]["caught"] == report["mistakes"]["total"] > 0
    assert (report["mistakes"]["missed"], report["light"]) == ([], "red")


def test_a_commit_holds_only_the_kata_and_leaves_other_work_as_it_was(kata, workspace, write):
    (workspace / "staged.txt").write_text("one")
    git(workspace, "add", "staged.txt")
    (workspace / "staged.txt").write_text("two")
    kata("start", "elevenish")
    write()
    assert "Committed ticket" in kata("check", "ticket").out
    assert committed(workspace) == [
        f"ticket/{name}" for name in (PASS_MARK, "README.md", "test_ticket.py", "ticket.py")
    ]
    assert git(workspace, "status", "--short").splitlines() == ["AM staged.txt", "?? elevenish/"]
    assert "Nothing new" in kata("check", "ticket").out


def test_commits_can_be_turned_off(kata, workspace, write):
    write()
    assert kata("check", "--no-commit").status == 0
    (workspace / "katabox.toml").write_text("format = 1\ncommit = false")
    assert kata("check").status == 0
    assert "katabox.toml" in committed(workspace)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [("no git", "not installed"), ("no identity", "user.name"), ("hook", "not today")],
)
def test_the_pass_stands_when_git_cannot_commit(
    kata, workspace, write, monkeypatch, trouble, cause
):
    write()
    if trouble == "no git":
        monkeypatch.setenv("PATH", "")
    elif trouble == "no identity":
        git(workspace, "config", "user.useConfigOnly", "true")
        monkeypatch.delenv("GIT_AUTHOR_EMAIL")
    else:
        hook = workspace / ".git/hooks/pre-commit"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text("#!/bin/sh\necho not today; exit 1\n")
        hook.chmod(0o755)
    result = kata("check")
    assert result.status == 0
    assert cause in result.out
    assert "git commit" in result.out


def test_code_that_attacks_its_own_files_leaves_them_intact(kata, workspace, write):
    code = TICKET + "open(__file__, 'w').close()\nopen('test_ticket.py', 'w').close()"
    write(code)
    kata("check")
    assert (workspace / "ticket/ticket.py").read_text() == code
    assert (workspace / "ticket/test_ticket.py").read_text() == TICKET_TESTS


def test_history_counts_changes_and_credits_test_first(kata, workspace, write):
    write(WRONG_TICKET)
    kata("check")
    kata("check")
    with (workspace / ".katabox/history/ticket.jsonl").open("a") as history:
        history.write('{"format": 1, "event": "che')
    write()
    kata("check")
    assert progress(kata) == {"state": "passed", "red": 1, "green": 1, "test_first": True}
    assert "1 of 25 passed" in kata("status").out


def test_the_supplied_test_failing_is_not_test_first(kata, write):
    kata("check")
    write()
    kata("check")
    write(WRONG_TICKET)
    kata("check")
    assert progress(kata) == {"state": "passed", "red": 2, "green": 1, "test_first": False}


def test_a_workspace_of_format_one_opens(kata, tmp_path, monkeypatch):
    (tmp_path / ".katabox/history").mkdir(parents=True)
    (tmp_path / "katabox.toml").write_text("format = 1\ncommit = true\n")
    (tmp_path / ".katabox/history/ticket.jsonl").write_text(
        '{"format": 1, "time": "2026-12-25T09:00:00+00:00", "event": "check", "files": "00",'
        ' "passed": true, "code_passed": true, "own_test_failed": false}\n'
    )
    monkeypatch.chdir(tmp_path)
    assert progress(kata) == {"state": "passed", "red": 0, "green": 1, "test_first": False}


def test_the_solution_waits_for_a_pass(kata, write):
    refused = kata("solution", "ticket")
    assert (refused.status, refused.out) == (1, "")
    assert kata("solution", "ticket", "--force").out.startswith("def ticket(")
    write()
    kata("check")
    assert kata("solution", "ticket").out.startswith("def ticket(")


def test_plain_pytest_works_in_a_workspace(kata, write):
    write()
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True)
    assert "3 passed" in done.stdout


def test_a_learners_file_never_runs_in_the_commands_process(workspace, write):
    write()
    (workspace / "ticket/click.py").write_text("raise SystemExit(9)")
    command = [sys.executable, "-m", "katabox", "check"]
    assert subprocess.run(command, cwd="ticket", capture_output=True).returncode == 0


@pytest.mark.parametrize("blocked", [".katabox", ".katabox/history"])
def test_the_verdict_is_shown_when_it_cannot_be_recorded(kata, workspace, write, blocked):
    write()
    shutil.rmtree(workspace / blocked, ignore_errors=True)
    (workspace / blocked).write_text("A file here stops even root from writing.")
    result = kata("check", "--json")
    assert (result.status, json.loads(result.out)["passed"]) == (0, True)
    assert "not in your history" in result.err


def test_the_verdict_is_shown_when_the_disk_is_full(kata, workspace, write, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    write(WRONG_TICKET)
    monkeypatch.setattr("katabox.workspace.journal.append_entry", full)
    result = kata("check")
    assert (result.status, "test_big_gap" in result.out) == (1, True)
    assert result.err.endswith(f"{workspace}: No space left on device.\n")


def test_check_all_checks_records_and_commits_each_started_kata(kata, workspace, write):
    kata("start", "tutorial")
    kata("start", "elevenish")
    write()
    result = kata("check", "--all")
    assert result.status == 1
    assert "ticket     passes\n    Committed ticket.\n\n1 of 2 started pass" in result.out
    assert progress(kata)["state"] == "passed"
    shutil.rmtree("elevenish")
    assert kata("check", "--all").status == 0
    kata("check", "ticket", "--all").assert_refused("not both")


def test_a_kata_that_cannot_be_checked_stops_no_other(kata, workspace, write):
    kata("start", "elevenish")
    Path("elevenish/huge.py").write_bytes(bytes(MOST_BYTES + 1))
    write()
    result = kata("check", "--all", "--json")
    first, second = json.loads(result.out)
    assert (result.status, first["passed"], second["passed"]) == (2, False, True)
    assert "too large" in first["error"]


def test_the_tutorial_goes_with_any_pack_and_is_not_counted(kata, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kata("assign", "--katas", "ticket", "--out", "week1.katabox")
    kata("init", ".", "--pack", "week1.katabox")
    kata("start", "tutorial")
    assert json.loads(kata("check", "--json").out)["kata"] == "tutorial"
    assert json.loads(kata("replay", "tutorial", "--json").out)["lights"] == ["amber"]
    assert "attempts/tutorial-1" in kata("again").out
    assert "can_ride" in kata("solution", "tutorial", "--force").out
    assert kata("status").out.endswith("0 of 1 passed. Next: `kata start` for ticket.\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot signal one process")
def test_ctrl_c_while_the_command_loads_is_quiet():
    script = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: event == "import" and about[0] == "click"
                 and os.kill(os.getpid(), signal.SIGINT))
from katabox.__main__ import main
sys.exit(main())
"""
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
