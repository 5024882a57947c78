"""Running the commands that answer in JSON, on work that brings out every key."""

import json
import shlex
from pathlib import Path

from katabox.packs import BUILT_IN

from .surface import key_paths

WRONG_TICKET = "def ticket(a, b, c):\n    print(a)\n    return 10 if a + b == 10 else 0\n"
MIXED_TESTS = """from ticket import ticket
def test_right(): assert ticket(1, 9, 0) == 10
def test_red(): assert ticket(4, 11, 1) == 5
def test_wrong(): assert ticket(1, 1, 1) == 5
def test_idle(): ticket(1, 1, 1)
"""


def json_keys(kata):
    """Return the keys by command. The current folder must be empty."""
    kata("init", ".")
    kata("start", "ticket")
    Path("class/ada").mkdir(parents=True)
    for folder in (Path("ticket"), Path("class/ada")):
        (folder / "ticket.py").write_text(WRONG_TICKET)
        (folder / "test_ticket.py").write_text(MIXED_TESTS)
    typed = ["list", "check ticket", "status", "ladder solve cat dog"]
    typed += [f"run {k.id} {k.example}" for k in BUILT_IN.katas if k.id != "word_ladder"]
    answers = {" ".join(line.split()[:2]): kata(*shlex.split(line), "--json").out for line in typed}
    kata("grade", "class", "--out", "grades", "--no-isolation")
    kata("grade", "class/ada", "--gradescope", "results.json", "--no-isolation")
    for file in (Path("grades/grades.json"), Path("results.json")):
        answers[file.name] = file.read_text("utf-8")
    return {name: sorted(key_paths(json.loads(text))) for name, text in answers.items()}
