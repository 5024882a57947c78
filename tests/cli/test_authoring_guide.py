"""A pack that uses only what docs/authoring.md describes works from pack check to grading."""

import json
import shutil

import pytest

POSTAGE = """\
def postage(grams):
    if grams < 1:
        raise ValueError("too light")
    return 100 if grams <= 20 else 150
"""
LOCKER = """\
class LockerFull(ValueError):
    pass

class Locker:
    def __init__(self, size):
        self.room = size

    def put(self, thing):
        if self.room <= 0:
            raise LockerFull("no room")
        self.room -= 1
        return self.room
"""
PACK = {
    "pack.toml": "format = 1\n",
    "postage/kata.toml": 'summary = "Price a letter"\norder = 10\n',
    "postage/statement.md": """\
`postage(grams)` is 100 up to 20 grams, and 150 above. Below 1 gram it raises `ValueError`.
```
>>> postage(10)
100
```
""",
    "postage/solution.py": POSTAGE,
    "postage/start/postage.py": "def postage(grams):\n    raise NotImplementedError\n",
    "postage/start/test_postage.py": """\
from postage import postage

def test_light():
    assert postage(10) == 100
""",
    "postage/exercise.py": """\
from katabox.exercise import Exercise, Mistake, Rule, every_call, integers

exercise = Exercise(
    names=["postage"],
    allows={"postage": integers},
    generate=lambda random: every_call("postage", range(-2, 30)),
    rules=[Rule(
        says="A light letter weighs 1 to 20 grams.",
        try_with="Try both sides of each limit.",
        cases=["postage(0)", "postage(1)", "postage(20)", "postage(21)"],
        mistakes=[
            Mistake("20 grams is heavy", replace={"<= 20": "< 20"}),
            Mistake("a letter may weigh nothing", replace={"< 1:": "< 0:"}),
        ],
    )],
)
""",
    "locker/kata.toml": 'summary = "Fill a locker"\norder = 20\n',
    "locker/statement.md": """\
`Locker(size)` holds `size` things. `put(thing)` returns the room that is left.
A full locker raises `LockerFull`, a kind of `ValueError`.
```
>>> locker = Locker(2)
>>> locker.put("hat")
1
```
""",
    "locker/solution.py": LOCKER,
    "locker/start/locker.py": """\
class LockerFull(ValueError):
    pass

class Locker:
    def __init__(self, size):
        raise NotImplementedError
""",
    "locker/start/test_locker.py": """\
from locker import Locker, LockerFull

def test_room_left():
    assert Locker(2).put("hat") == 1
""",
    "locker/exercise.py": r"""
from katabox.exercise import Exercise, Mistake, Rule, integers

def generate(random):
    for size in range(4):
        yield f"locker = Locker({size})" + "\nlocker.put('hat')" * random.randint(1, 5)

exercise = Exercise(
    names=["Locker", "LockerFull"],
    allows={
        "Locker": lambda size: integers(size) and size >= 0,
        "Locker.put": lambda thing: isinstance(thing, str),
    },
    generate=generate,
    rules=[Rule(
        says="A full locker raises LockerFull.",
        try_with="Put in one thing too many.",
        cases=["locker = Locker(1)\nlocker.put('hat')\nlocker.put('coat')"],
        mistakes=[
            Mistake("one more thing fits", replace={"<= 0": "< 0"}),
            Mistake("any error will do", replace={"raise LockerFull": "raise ValueError"}),
        ],
    )],
)
""",
}
SOLVED = {
    "postage/postage.py": POSTAGE,
    "postage/test_postage.py": f"""\
import pytest
{PACK["postage/start/test_postage.py"]}
def test_limits():
    assert postage(20) == 100
    with pytest.raises(ValueError):
        postage(0)
""",
    "locker/locker.py": LOCKER,
    "locker/test_locker.py": f"""\
import pytest
{PACK["locker/start/test_locker.py"]}
def test_full():
    with pytest.raises(LockerFull):
        Locker(0).put("hat")
""",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.slow
def test_a_pack_written_from_the_guide_is_practised_and_graded(kata, tmp_path, monkeypatch):
    pack, work, students = tmp_path / "pack", tmp_path / "work", tmp_path / "students"

    def check(name):
        result = kata("check", name, "--json", "--no-commit")
        report = json.loads(result.out)
        parts = ("rules", "code", "tests", "mistakes")
        return result.status, [report[part]["status"] for part in parts]

    write(pack, PACK)
    assert kata("pack", "check", pack) == (0, "locker: ok\npostage: ok\nKatas: 2. Faults: 0.\n", "")
    assert kata("init", work, "--pack", pack).status == 0
    monkeypatch.chdir(work)
    assert "Started postage" in kata("start").out
    assert "Started locker" in kata("start", "locker").out
    for name in ("postage", "locker"):
        assert check(name) == (1, ["passed", "failed", "failed", "failed"])
    shutil.copytree(work / "locker", students / "halfway/locker")

    write(work, SOLVED)
    for name in ("postage", "locker"):
        assert check(name) == (0, ["passed"] * 4)
    shutil.copytree(work / "postage", students / "halfway/postage")

    partial = {
        # Right on 4 of the 5 written cases, with full tests: 20 + 40 + 10.
        "postage.py": POSTAGE.replace("<= 20", "< 20"),
        "test_postage.py": SOLVED["postage/test_postage.py"],
        # Right, with only the supplied test: 50 + 0 + 10.
        "locker.py": LOCKER,
        "test_locker.py": PACK["locker/start/test_locker.py"],
    }
    write(students / "partial", partial)
    out = tmp_path / "grades"
    assert kata("grade", students, "--out", out, "--pack", pack, "--no-isolation").status == 0
    graded = json.loads((out / "grades.json").read_text(encoding="utf-8"))["students"]
    assert {
        student: (reports["postage"]["score"], reports["locker"]["score"])
        for student, reports in graded.items()
    } == {"halfway": (100, 0), "partial": (70, 60)}
