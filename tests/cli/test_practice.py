import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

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
    [("format = 2", "newer katabox"), ("format =", "TOML"), ("format = 1\ncommit = 1", "true or")],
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
    assert kata("check").out.startswith("elevenish, next: Read elevenish/README.md")
    write(WRONG_TICKET)
    assert kata("check").out.startswith("ticket, next: Make test_big_gap pass")
    monkeypatch.chdir("elevenish")
    assert json.loads(kata("check", "--json").out)["kata"] == "elevenish"


def test_the_json_report(kata, write):
    write(WRONG_TICKET)
    result = kata("check", "--json")
    report = json.loads(result.out)
    assert (result.status, report["format"], report["passed"]) == (1, 1, False)
    assert report["rules"] == {"status": "passed", "problems": []}
    assert {"message", "example", "expected", "actual"} <= set(report["code"]["problems"][0])
    assert {"message", "test", "fault"} == set(report["tests"]["problems"][0])
    assert report["tests"]["count"] == 3
    assert [report["mistakes"][key] for key in ("caught", "total", "missed")] == [4, 4, []]


def test_a_report_fits_one_screen_however_much_fails(kata, write):
    many = "".join(f"def test_{n}(): assert ticket({n}, 0.5, 0)\n" for n in range(40))
    many += "".join(
        f"def test_x{n}(): assert ticket({n}, 0, 0) == 7, '\\x1b[2J'\n" for n in range(40)
    )
    write("def ticket(a, b, c): print(a)", f"from ticket import ticket\n{many}")
    printed = kata("check").out
    assert len(printed.splitlines()) <= 22
    assert "\x1b" not in printed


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
    assert "1 of 23 passed" in kata("status").out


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


def test_hints_go_from_the_rule_to_an_example_and_follow_what_fails(kata, write):
    write(WRONG_TICKET)
    first, second, third, fourth = (kata("hint").out for _ in range(4))
    assert first.startswith("Hint 1 of 3: For 5, a+b must be exactly 10 more")
    assert "Hint 2" not in first
    assert "Try a gap" in second
    assert third == fourth
    assert third.endswith("assert ticket(12, 1, 0) == 0\n")
    write(tests=TICKET_TESTS.replace("10, 0, 0", "9, 1, 0"))
    assert kata("hint").out.count("Hint") == 1
    kata("hint")
    assert "assert ticket(10, 0, 0) == 10" in kata("hint").out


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


def test_watch_reports_at_the_start_and_after_each_save(workspace, write):
    write(WRONG_TICKET)
    command = [sys.executable, "-m", "katabox", "watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        try:
            assert not json.loads(watching.stdout.readline())["passed"]
            Path("ticket/.draft").write_text(TICKET)  # The same length, and saved by renaming.
            os.replace("ticket/.draft", "ticket/ticket.py")  # noqa: PTH105
            assert json.loads(watching.stdout.readline())["commit"] == "Committed ticket."
        finally:
            watching.terminate()
