"""What each release stored still opens whole. No test depends on a verdict that may be mended."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.released.releases import FIRST, RELEASES, SECOND, STORED

# What each release's `kata status --json` said of its workspace.
PROGRESS = {
    "0.1.0": {
        "ticket": {"state": "passed", "red": 2, "green": 1, "test_first": True},
        "elevenish": {"state": "started", "red": 1, "green": 0, "test_first": False},
    },
    "0.2.0": {
        "ticket": {"state": "passed", "red": 2, "green": 1, "test_first": True}
        | {"lights": {"red": 2, "amber": 0, "green": 1}}
        | {"attempts": 1, "hints": 2, "solution_seen": False},
        "elevenish": {"state": "started", "red": 1, "green": 0, "test_first": False}
        | {"lights": {"red": 1, "amber": 0, "green": 0}}
        | {"attempts": 2, "hints": 0, "solution_seen": True},
    },
}
REPLAYS = json.loads((SECOND / "replays.json").read_bytes())
every_release = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def copy_workspace(release):
    shutil.copytree(STORED / release / "workspace", ".", dirs_exist_ok=True)


def answer(kata, *arguments):
    return json.loads(kata(*arguments, "--json").out)


def files_in(folder):
    """Return the files that a user sees."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if "/." not in f"/{name}"}


def assert_progress(kata, expected):
    today = answer(kata, "status")["katas"]
    assert {
        name: {key: today[name][key] for key in expected[name]} for name in expected
    } == expected


def assert_replays(kata):
    for arguments, old_steps in REPLAYS.items():
        steps = answer(kata, "replay", *arguments.split())["steps"]
        assert [{key: step[key] for key in old_steps[0]} for step in steps] == old_steps


@every_release
def test_history_reads_as_it_did(kata, release):
    copy_workspace(release)
    assert_progress(kata, PROGRESS[release] | {"bowling": {"state": "not started", "red": 0}})
    assert kata("solution", "ticket").status == 0


@every_release
def test_work_goes_on_and_the_old_history_is_kept(kata, release):
    copy_workspace(release)
    Path("elevenish/elevenish.py").write_text("def elevenish(n):\n    return n % 11 == 0\n")
    assert kata("check", "elevenish").status == 1
    assert kata("check", "ticket", "--no-commit").status in (0, 1)
    assert_progress(kata, {"elevenish": {"red": 2, "green": 0}, "ticket": {"state": "passed"}})


@pytest.mark.parametrize("has_cache", [True, False])
def test_steps_and_attempts_replay_as_they_did(kata, has_cache):
    copy_workspace("0.2.0")
    if not has_cache:
        shutil.rmtree(".katabox/cache")
    assert_progress(kata, PROGRESS["0.2.0"])
    assert_replays(kata)


def test_another_attempt_goes_beside_the_old_one(kata):
    copy_workspace("0.2.0")
    first, second = files_in("attempts/elevenish-1"), files_in("elevenish")
    assert kata("again", "elevenish").status == 0
    assert (files_in("attempts/elevenish-1"), files_in("attempts/elevenish-2")) == (first, second)
    assert_progress(kata, {"elevenish": {"attempts": 3, "solution_seen": True}})


def test_a_clone_knows_a_pass_by_its_mark(kata):
    copy_workspace("0.2.0")
    shutil.rmtree(".katabox")
    assert_progress(kata, {"ticket": {"state": "passed", "test_first": True, "hints": 2}})


def test_a_hand_in_becomes_the_workspace_that_it_came_from(kata):
    assert kata("init", ".", "--from", SECOND / "handin.zip").status == 0
    for folder in ("ticket", "elevenish", "attempts/elevenish-1"):
        assert files_in(folder) == files_in(SECOND / "workspace" / folder)
    assert_progress(kata, PROGRESS["0.2.0"])
    assert_replays(kata)
    assert kata("handin").status == 0
    assert Path("Learner-One-katabox.zip").is_file()


def test_a_hand_in_brings_its_assignment_still_sealed(kata):
    assert kata("init", ".", "--from", SECOND / "assigned-handin.zip").status == 0
    assert list(answer(kata, "status")["katas"]) == ["ticket", "elevenish"]
    assert_progress(kata, {"ticket": PROGRESS["0.2.0"]["ticket"]})
    assert kata("solution", "ticket")[:2] == (1, "")


@pytest.mark.parametrize(("name", "shows_solutions"), [("sealed", False), ("with-solutions", True)])
def test_an_assignment_can_be_practised(kata, name, shows_solutions):
    assert kata("init", ".", "--pack", SECOND / f"{name}.katabox").status == 0
    assert list(answer(kata, "status")["katas"]) == ["ticket", "elevenish"]
    kata("start", "ticket")
    assert answer(kata, "check")["code"]["status"] == "failed"
    assert ("def ticket(" in kata("solution", "ticket", "--force").out) is shows_solutions
    shutil.copy(SECOND / "workspace/ticket/ticket.py", "ticket")
    assert answer(kata, "check")["code"]["status"] == "passed"


def test_a_pack_still_passes_and_can_be_practised(kata):
    assert kata("pack", "check", FIRST / "pack").status == 0
    Path("katabox.toml").write_text(f"format = 1\npack = {json.dumps(str(FIRST / 'pack'))}\n")
    kata("start")
    shutil.copy(FIRST / "pack/leap_year/solution.py", "leap_year/leap_year.py")
    assert answer(kata, "check")["code"]["status"] == "passed"


@pytest.mark.slow
def test_a_grading_folder_is_graded_into_again_and_its_outputs_are_kept(kata):
    with zipfile.ZipFile(SECOND / "grading.zip") as archive:
        archive.extractall()
    old = files_in("grades")
    options = "--pack", "sealed.katabox", "--gradebook", "worksheet.csv", "--no-isolation"
    for out in ("grades", "afresh"):
        assert kata("grade", "class", *options, "--out", out).status == 0
    again, afresh = files_in("grades"), files_in("afresh")
    for name in ("grades.csv", "grades.json", "gradebook.csv"):
        assert again[name] == afresh[name]
    (earlier,) = Path("grades/earlier").iterdir()
    assert files_in(earlier) == old
    students = json.loads(again["grades.json"])["students"]
    verdicts = {name: katas["ticket"]["code"]["status"] for name, katas in students.items()}
    assert verdicts == {"Learner One": "passed", "Learner Two": "failed"}
