"""Running the commands that answer in JSON, on work that brings out every key."""

import json
import shlex
from pathlib import Path

from .surface import key_paths

WRONG_TICKET = "def ticket(a, b, c):\n    print(a)\n    return 10 if a + b == 10 else 0\n"
MIXED_TESTS = """from ticket import ticket
def test_right(): assert ticket(1, 9, 0) == 10
def test_red(): assert ticket(4, 11, 1) == 5
def test_wrong(): assert ticket(1, 1, 1) == 5
def test_idle(): ticket(1, 1, 1)
"""
MISSPELT = "def elevenish(n):\n    rest = n % 11\n    print(rest)\n    return rset < 2\n"
WORDY = """def elevenish(n):
    if n % 11 < 2:
        return True
    else:
        return False
"""
EVERY_REST = """from elevenish import elevenish
def test_every_rest():
    for n in range(-30, 130):
        assert elevenish(n) is (n % 11 < 2)
"""
RUNS = [
    "elevenish 22",
    "successful_squirrel_party 70 true",
    "ice_cream_party 20 6",
    "in_order 1 1 2 true",
    "first_last_six 1 2 6",
    "rotate_left 1 2 3",
    "less_by_ten 1 7 11",
    "fizz_string fib",
    "double23 2 2",
    "ticket 9 1 0",
    "fizzbuzz 15",
    "calc_stats 6 9 15 -2 92 11",
    "phone_numbers 'Home, 91 12 54 26' 'Work, 97 625 992' 'Emergency, 911'",
    "recently_used a b a c --capacity 2",
    "minesweeper *... ..*. ....",
    "template 'Hello {$name}' name=Learner",
    "ranges [0,10) [5,15) --contains 7",
    "monty_hall --games 100 --seed 1",
    "number_names 43112603",
    "bowling X 7/ 9- X -8 8/ -6 X X X81",
    "potter 1 1 2 2 3 3 4 5",
    "poker 'Black: 2H 3D 5S 9C KD White: 2C 3H 4S 8C AH'",
]
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments
Participant 1,Learner One,Submitted for grading,,20.00,
Participant 2,Learner Two,Submitted for grading,,20.00,
Participant 3,Learner Three,No submission,,20.00,
"""


def json_keys(kata):
    """Return the keys by command. The current folder must be empty."""
    kata("init", ".")
    answers = [*practising(kata), *exploring(kata), *grading(kata)]
    return {name: sorted(key_paths(json.loads(text))) for name, text in answers}


def write(folder, **files):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for stem, text in files.items():
        Path(folder, f"{stem}.py").write_text(text)


def practising(kata):
    def answer(line):
        return kata(*line.split(), "--json").out

    kata("start", "ticket")
    write("ticket", ticket=WRONG_TICKET, test_ticket=MIXED_TESTS)
    for line in ("check ticket", "status", "try", "try ticket(1,9,0)", "replay"):
        yield line, answer(line)
    kata("start", "elevenish")
    write("elevenish", elevenish=MISSPELT)
    yield "check of a slip", answer("check elevenish")
    yield "try of a slip", answer("try")
    write("elevenish", elevenish=WORDY, test_elevenish=EVERY_REST)
    yield "check of a pass", answer("check elevenish")
    for line in ("check --all", "tutorial"):
        yield line, answer(line)


def exploring(kata):
    ladders = ["ladder solve cat dog", "ladder stats --length 3"]
    for line in ["list", *ladders, *(f"run {run}" for run in RUNS)]:
        yield " ".join(line.split()[:2]), kata(*shlex.split(line), "--json").out
    yield "ladder solve --all", kata("ladder", "solve", "cat", "dog", "--all", "--json").out


def grading(kata):
    write("class/ada", ticket=WRONG_TICKET, test_ticket=MIXED_TESTS)
    kata("grade", "class", "--out", "grades", "--no-isolation")
    kata("grade", "class/ada", "--gradescope", "results.json", "--no-isolation")
    write("moodle/Learner One_1_assignsubmission_file", ticket=WRONG_TICKET)
    write("moodle/Learner Two_2_assignsubmission_file", essay="")
    Path("worksheet.csv").write_text(WORKSHEET)
    kata("grade", "moodle", "--gradebook", "worksheet.csv", "--out", "marks", "--no-isolation")
    write("canvas", learnerone_LATE_1001_2001_ticket=WRONG_TICKET, stray="")
    kata("grade", "canvas", "--out", "late", "--no-isolation")
    yield "grades.json of late work", Path("late/grades.json").read_text("utf-8")
    yield "grades.json", Path("grades/grades.json").read_text("utf-8")
    yield "results.json", Path("results.json").read_text("utf-8")
    yield "grades.json with a gradebook", Path("marks/grades.json").read_text("utf-8")
