import json
import os
import select
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from katabox.cli.reporter import Reporter
from katabox.cli.watch import Watch
from katabox.console.terminal import clear_screen
from katabox.packs import BUILT_IN
from katabox.runners.native.local import local_runner
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET
from tests.workspace.helpers import KATA

COMMAND = [sys.executable, "-m", "katabox", "watch"]
PATIENCE_SECONDS = 120


def save(code):
    Path("ticket/test_ticket.py").write_text(TICKET_TESTS)
    Path("ticket/.draft").write_text(code)
    Path("ticket/.draft").replace("ticket/ticket.py")


@pytest.fixture(scope="module")
def runner():
    with local_runner(for_many=True) as shared:
        yield shared


@pytest.fixture
def root(kata, tmp_path, monkeypatch):
    kata("init", tmp_path / "Zoë's katas")
    monkeypatch.chdir(tmp_path / "Zoë's katas")
    kata("start", "ticket")
    return Path.cwd()


@pytest.fixture
def watch(root, runner):
    save(WRONG_TICKET)
    watching = Watch(Reporter(runner), None)
    with closing(watching.saves):
        yield watching


@pytest.mark.slow
def test_each_save_gets_one_line_of_json(root):
    save(WRONG_TICKET)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "--json"], **pipes) as watching:
        try:
            assert not json.loads(watching.stdout.readline())["passed"]
            save(TICKET)  # The same length.
            assert json.loads(watching.stdout.readline())["commit"] == "Committed ticket."
        finally:
            watching.terminate()


@pytest.mark.slow
def test_keys_work_in_a_terminal_which_is_left_as_it_was(root):
    termios = pytest.importorskip("termios")
    save(WRONG_TICKET)
    ours, theirs = os.openpty()
    settings = termios.tcgetattr(theirs)

    def page_after(key):
        os.write(ours, key)
        page = b""
        while b"q quit" not in page:
            assert select.select([ours], [], [], PATIENCE_SECONDS)[0], page
            page += os.read(ours, 4096)
        return page.decode()

    plain = os.environ | {"NO_COLOR": "1"}
    with subprocess.Popen(COMMAND, stdin=theirs, stdout=theirs, env=plain) as watching:
        try:
            assert "test_big_gap" in page_after(b"")
            assert "Hint 1 of" in page_after(b"h")
            assert "Hint 2 of" in page_after(b"H")
            assert "ticket(12, 1, 0)" in (trace := page_after(b"t"))
            assert "return 5 if" in trace
            assert "# Lottery ticket" in page_after(b"s")
            assert "wrong programs" in page_after(b"\r")
            assert "# Elevenish" in page_after(b"n")
            os.write(ours, b"q")
            assert watching.wait(PATIENCE_SECONDS) == 0
            assert termios.tcgetattr(theirs) == settings
        finally:
            watching.kill()
            os.close(ours)
            os.close(theirs)


def test_a_report_that_a_save_overtook_is_neither_shown_nor_recorded(watch, monkeypatch, capsys):
    check = watch.reporter.check

    def overtaken(kata, should_stop):
        checked = check(kata, should_stop)
        save(TICKET)
        return checked

    monkeypatch.setattr(watch.reporter, "check", overtaken)
    watch.check()
    assert "test_big_gap" not in capsys.readouterr().out
    assert watch.workspace.history(KATA).summary().lights == ["green"]
    assert watch.saves.changed([KATA]) == []


@pytest.mark.slow
def test_an_endless_loop_is_named_and_a_newer_save_takes_over(watch, monkeypatch):
    told = []

    def mend(sentence):
        told.append(sentence)
        save(TICKET)

    save("def ticket(a, b, c):\n    while True: pass\n")
    monkeypatch.setattr("katabox.cli.reporter.note", mend)
    watch.check()
    assert len(told) == 1
    assert "line 2" in told[0]
    assert watch.workspace.history(KATA).summary().lights == ["green"]


def test_only_without_an_id_does_it_follow_a_save_in_another_kata(watch, runner):
    other = BUILT_IN.find("elevenish")
    watch.workspace.start(other)
    fixed = Watch(Reporter(runner), "ticket")
    for watching in (watch, fixed):
        watching.on_save(other)
    assert (watch.checked.kata.id, fixed.checked) == ("elevenish", None)


def test_trouble_replaces_the_report_and_the_watch_goes_on(watch, root, capsys):
    (root / "ticket").rename(root / "elsewhere")
    watch.on_save(KATA)
    watch.on_key("h")
    assert capsys.readouterr().out.count("kata start ticket") == 2
    (root / "elsewhere").rename(root / "ticket")
    watch.on_save(KATA)
    assert watch.checked.report.light == "red"


def test_code_saved_in_the_workspaces_root_is_noticed_and_named(watch, root, capsys):
    (root / "ticket/ticket.py").write_bytes(KATA.starting_files()["ticket.py"])
    watch.check()
    (root / "my_ticket.py").write_text(TICKET)
    assert watch.saves.wait(KATA) == [KATA]
    watch.on_save(KATA)
    assert "my_ticket.py" in capsys.readouterr().out


def test_the_next_kata_keeps_its_statement_on_the_screen_until_a_save(watch):
    watch.on_key("n")
    assert watch.kata.id == "elevenish"
    assert watch.saves.changed([watch.kata]) == []


@pytest.mark.parametrize(("term", "has_codes"), [("xterm", True), ("dumb", False)])
@pytest.mark.skipif(os.name == "nt", reason="There the console itself is asked")
def test_only_a_terminal_that_obeys_codes_gets_them(monkeypatch, capsys, term, has_codes):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", term)
    clear_screen()
    assert ("\x1b" in capsys.readouterr().out) == has_codes
