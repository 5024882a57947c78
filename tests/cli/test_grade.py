import json
from pathlib import Path

import pytest

from katabox.classroom import outputs
from tests.checking import WRONG_TICKET
from tests.classroom.generated_class import ticket, write_submission


@pytest.fixture(autouse=True)
def one_student(tmp_path, monkeypatch):
    write_submission(tmp_path / "class/ada", ticket(WRONG_TICKET))
    monkeypatch.chdir(tmp_path)


def grade(kata, typed):
    return kata("grade", *typed.split(), "--no-isolation")


def test_chosen_katas_and_weights(kata):
    result = grade(kata, "class --out out --katas day5,Ticket --weights code=26,tests=64")
    assert "your own rights" in result.err
    assert Path("out/grades.csv").read_text("utf-8-sig").splitlines() == [
        "student,fizzbuzz,ticket,total",
        "ada,0,85,42.5",
    ]


def test_gradescope(kata):
    assert grade(kata, "class/ada --gradescope results.json --katas ticket,poker").status == 0
    results = json.loads(Path("results.json").read_text())
    rows = [(t["name"], t["score"], t["max_score"], t["visibility"]) for t in results["tests"]]
    assert rows == [("ticket", 71, 100, "visible"), ("poker", 0, 100, "visible")]
    assert results["score"] == 71
    assert "ticket(12, 1, 0)\nexpected: 0" in results["tests"][0]["output"]


@pytest.mark.parametrize("bubblewrap", ["missing", "broken"])
def test_without_bubblewrap_grading_must_be_asked_for(kata, monkeypatch, tmp_path, bubblewrap):
    if bubblewrap == "broken":
        Path("bwrap").write_text("#!/bin/sh\nexit 1\n")
        Path("bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    kata("grade", "class", "--out", "out").assert_refused("your own rights")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("class", "--out DIR"),
        ("absent --out out", "does not exist"),
        ("class/ada/ticket --out out", "a folder or a zip for each student"),
        ("class/ada/ticket --out out --katas ticket", "a folder or a zip for each student"),
        ("class --out class/ada", "never changed"),
        ("class --out class/ada/out", "never changed"),
        ("class --out out --katas tiket", "Did you mean ticket?"),
        ("class --out out --weights code=90", "add up to 100"),
        ("class --out out --weights 50,40,10", "not a weight"),
        ("class --out out --jobs 0", "--jobs"),
    ],
)
def test_bad_input(kata, typed, cause):
    grade(kata, typed).assert_refused(cause)


def test_an_interrupted_run_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    first, second = tmp_path / "class/first", tmp_path / "class/second"
    outputs.write_together({first: "old"})
    write_bytes = Path.write_bytes

    def interrupted(path, data):
        write_bytes(path, data[:1])
        if "second" in path.name:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        outputs.write_together({first: "new", second: "new"})
    assert sorted(path.name for path in first.parent.iterdir()) == ["ada", "first"]
    assert first.read_text() == "old"
