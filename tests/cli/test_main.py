import os
import subprocess
import sys

import pytest

from katabox import __version__
from katabox.cli import MODULES
from katabox.packs import BUILT_IN

KATA = [sys.executable, "-m", "katabox"]


def in_a_process(*command, **environment):
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_version(kata):
    assert kata("--version").out == f"katabox {__version__}\n"


@pytest.mark.parametrize("command", MODULES)
def test_every_command_is_listed_and_shows_an_example(kata, command):
    assert f"\n  {command} " in kata().out
    assert "Example: " in kata(command, "--help").out


def test_a_mistyped_command_gets_the_nearest(kata):
    kata("lsit").assert_refused("Did you mean list?")


def test_list_and_show(kata):
    listed = kata("list").out.splitlines()
    assert len(listed) == 25
    assert listed[0].startswith("elevenish ")
    assert sorted(each.day for each in BUILT_IN.katas if each.day) == list(range(1, 13))
    assert kata("show", "day9").out.startswith("# Bowling\n")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.slow
def test_the_demo_runs_every_kata_on_an_old_console(encoding):
    tour = in_a_process(*KATA, "demo", PYTHONIOENCODING=encoding).stdout.decode("ascii")
    assert all(f"$ kata run {each.id} " in tour for each in BUILT_IN.katas)
    assert all(part in tour for part in ("21.833333", "#####", "Score: 167", "Player 1 wins!"))
    assert "\x1b" not in tour


@pytest.mark.slow
def test_text_that_the_console_lacks_is_escaped():
    printed = in_a_process(*KATA, "run", "fizz_string", "é", PYTHONIOENCODING="ascii").stdout
    assert printed.strip() == rb"\xe9"


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly():
    command = [*KATA, "run", "fizzbuzz", "1000000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"1"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_ctrl_c_ends_quietly(kata, monkeypatch):
    def interrupt(source):
        raise KeyboardInterrupt

    monkeypatch.setattr("katabox.cli.ladder.stream_lines", interrupt)
    assert kata("ladder", "play", "cat", "dog") == (130, "", "")


def test_no_color_is_honoured_on_a_terminal(kata, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("WT_SESSION", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in kata("list").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in kata("list").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("run bow", "bowling"), ("show bow", "bowling"), ("run monty_hall --g", "--games")],
)
@pytest.mark.slow
def test_completion(kata, typed, offered):
    assert "_KATA_COMPLETE" in kata("completion", "zsh").out
    asked = {"COMP_WORDS": f"kata {typed}", "COMP_CWORD": str(len(typed.split()))}
    answer = in_a_process(*KATA, _KATA_COMPLETE="bash_complete", **asked).stdout
    assert answer.decode().split() == [f"plain,{offered}"]


@pytest.mark.parametrize(("typed", "katas"), [("run elevenish 22", {"elevenish"}), ("list", set())])
@pytest.mark.slow
def test_quick_commands_load_only_what_they_need(typed, katas):
    script = f"import sys, katabox.cli; katabox.cli.main({typed.split()}); print(*sys.modules)"
    loaded = in_a_process(sys.executable, "-c", script).stdout.decode().splitlines()[-1].split()
    assert not {"pytest", "rich", "katabox.judge", "katabox.sandbox", "katabox.ladder"} & set(
        loaded
    )
    assert {name.split(".")[2] for name in loaded if name.startswith("katabox.katas.")} == katas


@pytest.mark.slow
def test_status_does_not_load_the_judge(kata, tmp_path, monkeypatch):
    kata("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    script = "import sys, katabox.cli; katabox.cli.main(['status']); print(*sys.modules)"
    loaded = in_a_process(sys.executable, "-c", script).stdout.decode().split()
    assert ("katabox.app.practise" in loaded, "katabox.judge" in loaded) == (True, False)


@pytest.mark.slow
def test_a_program_can_converse_with_a_game_through_pipes():
    command = [*KATA, "ladder", "play", "cat", "cog"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as game:
        for move, ladder in [("\ufeffcot\r\n", b"CAT -> COT"), ("cog\n", b"CAT -> COT -> COG")]:
            game.stdin.write(move.encode())
            assert [game.stdout.readline().strip() for _ in range(2)][1] == ladder
        assert game.wait() == 0


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
@pytest.mark.slow
def test_a_closed_standard_stream_is_no_crash(stream):
    script = (
        f"import sys, katabox.cli; sys.{stream} = None; sys.exit(katabox.cli.main(['run', 'day1']))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"")


@pytest.mark.slow
def test_a_closed_pipe_is_quiet_as_windows_reports_it():
    script = (
        "import sys, katabox.cli as cli\n"
        "def closed(arguments): sys.platform = 'win32'; raise OSError(22, 'Invalid argument')\n"
        "cli.dispatch = closed\n"
        "sys.exit(cli.main([]))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")
