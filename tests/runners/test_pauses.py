"""A closed lid, or a twentieth of the machine, changes no verdict and no grade."""

import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from tests.checking import LEARNERS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot stop a process"),
]
KATA = [sys.executable, "-m", "katabox"]


def stop(command):
    """Stop a command of ours and all that it has started, and return them."""
    stopped = []
    with suppress(psutil.NoSuchProcess):
        top = psutil.Process(command.pid)
        top.suspend()
        stopped = [top, *top.children(recursive=True)]
    send(signal.SIGSTOP, stopped)
    return stopped


def send(number, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def grading(folder, katas):
    for student in ("one", "two"):
        for kata in katas:
            shutil.copytree(LEARNERS / kata, folder / "class" / student / kata)
    options = ["grade", "class", "--out", "grades", "--no-isolation"]
    return subprocess.Popen([*KATA, *options], cwd=folder, stdout=subprocess.DEVNULL)


def scores(folder):
    students = json.loads((folder / "grades/grades.json").read_text())["students"]
    return {grade["score"] for grades in students.values() for grade in grades.values()}


def test_a_pause_of_sixteen_seconds_at_any_moment(tmp_path):
    folders = [tmp_path / str(number) for number in range(6)]
    commands, stopped = [], []
    try:
        for number, folder in enumerate(folders):
            commands.append(grading(folder, ["ticket", "bowling"]))
            time.sleep(0.15 + 0.22 * number)
            stopped += stop(commands[-1])
        time.sleep(16)
    finally:
        send(signal.SIGCONT, stopped)
    assert [command.wait() for command in commands] == [0] * 6
    assert [scores(folder) for folder in folders] == [{100}] * 6


def test_a_twentieth_of_the_machine(tmp_path):
    command = grading(tmp_path, ["number_names"])
    while command.poll() is None:
        stopped = stop(command)
        time.sleep(0.38)
        send(signal.SIGCONT, stopped)
        time.sleep(0.02)
    assert (command.returncode, scores(tmp_path)) == (0, {100})
