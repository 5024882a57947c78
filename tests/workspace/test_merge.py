import os
import shutil
from dataclasses import replace

import pytest

from katabox.app.practise import Practice
from katabox.packs import BUILT_IN
from katabox.workspace.create import new_workspace
from katabox.workspace.handin import Handin, file_name, is_same_person, unzipped, zipped
from katabox.workspace.workspace import Workspace
from tests.workspace.helpers import KATA, files_in, moments, step, write_files

EARLY, LATE = "2020-01-01T10:00:00+00:00", "2090-01-01T10:00:00+00:00"


def started(root):
    practice = Practice(new_workspace(root, BUILT_IN, commits=False))
    practice.start(KATA)
    return practice


def sent(practice, when=None):
    handin = unzipped(zipped(practice.hand_in("Ada")[0]))
    return replace(handin, changed={"ticket": when}) if when else handin


def code(root, folder="ticket"):
    return (root / folder / "ticket.py").read_text()


@pytest.fixture
def school(tmp_path):
    return started(tmp_path / "school")


@pytest.fixture
def home(tmp_path):
    return started(tmp_path / "home")


def test_work_on_different_katas_goes_into_one_hand_in(school, home):
    step(home.workspace.root, passed=True)
    school.start(bowling := BUILT_IN.find("bowling"))
    home.start(bowling)
    write_files(school.workspace.root, {"bowling/bowling.py": b"# at school"})
    merged = school.merge(sent(home))
    assert [(each.kata, each.outcome, each.kept) for each in merged] == [
        ("bowling", "same", None),
        ("ticket", "added", None),
    ]
    assert school.standing(KATA) == home.standing(KATA)
    assert school.replay(KATA) == home.replay(KATA)
    assert sent(school).files["bowling/bowling.py"] == b"# at school"


@pytest.mark.parametrize(
    ("when", "outcome", "used", "kept"),
    [(LATE, "theirs", "# home", "# school"), (EARLY, "ours", "# school", "# home")],
)
def test_the_newer_is_used_and_the_other_kept(school, home, when, outcome, used, kept):
    root = school.workspace.root
    step(root, passed=True, comment="# school")
    step(home.workspace.root, passed=False, comment="# home")
    (merged,) = school.merge(handin := sent(home, when))
    assert (merged.outcome, merged.kept) == (outcome, "attempts/ticket-kept-1")
    assert code(root).endswith(used)
    assert code(root, merged.kept).endswith(kept)
    assert (
        (school.standing(KATA).state == "passed") == (outcome == "ours") != merged.kept_had_passed
    )
    before = files_in(root)
    school.merge(handin)
    assert {name: content for name, content in files_in(root).items() if "cache" not in name} == {
        name: content for name, content in before.items() if "cache" not in name
    }


def test_kept_work_that_is_copied_back_does_not_give_way_to_an_older_file(school, home):
    root = school.workspace.root
    step(root, passed=False, comment="# school")
    step(home.workspace.root, passed=False, comment="# home")
    (first,) = school.merge(sent(home, LATE))
    for name in ("ticket.py", "test_ticket.py"):
        shutil.copyfile(root / first.kept / name, root / "ticket" / name)
    assert school.merge(sent(home, EARLY))[0].outcome == "ours"
    assert code(root).endswith("# school")


def test_a_history_knows_better_than_a_wrong_clock(school, home):
    step(school.workspace.root, passed=False, comment="# Monday")
    home.merge(monday := sent(school, LATE))
    step(home.workspace.root, passed=True, comment="# Tuesday")
    assert home.merge(monday)[0].outcome == "ours"
    assert school.merge(sent(home, EARLY))[0].outcome == "theirs"
    assert school.standing(KATA).lights == ["red", "green"]


def test_an_edit_that_was_never_checked_has_its_files_time(school, home):
    for practice, seconds in ((school, 1_000_000), (home, 2_000_000)):
        write_files(practice.workspace.root, {"ticket/ticket.py": str(seconds).encode()})
        for path in (practice.workspace.root / "ticket").iterdir():
            os.utime(path, (seconds, seconds))
    assert home.merge(sent(school))[0].outcome == "ours"
    assert school.merge(sent(home))[0].outcome == "theirs"
    assert sent(school).changed == sent(home).changed


def test_help_that_was_taken_on_either_side_still_counts(school, home):
    step(school.workspace.root, passed=False, comment="# school")
    school.solution(KATA, force=True)
    school.workspace.history(KATA).next_hint_number("a")
    step(home.workspace.root, passed=False, comment="# home")
    for _ in range(2):
        school.merge(sent(home, LATE))
    assert (school.standing(KATA).hints, school.standing(KATA).saw_solution) == (1, True)


def test_a_kata_that_the_pack_lacks_is_kept(school):
    (merged,) = school.merge(Handin("Ada", {"mine/a.py": b"1"}))
    assert (merged.outcome, merged.kept) == ("unknown", "attempts/mine-kept-1")
    assert sent(school).files["attempts/mine-kept-1/a.py"] == b"1"


@pytest.mark.slow
@pytest.mark.parametrize("when", [EARLY, LATE, None])
def test_a_kill_at_any_step_loses_nothing_and_the_merge_can_run_again(school, home, tmp_path, when):
    """With no time, school has only the starting files."""
    root = school.workspace.root
    for practice in (school, home) if when else (home,):
        place = practice.workspace.root
        step(place, passed=False, comment=f"# first at {place.name}")
        practice.again(KATA)
        write_files(place, {f"ticket/data/{place.name}.txt": place.name.encode()})
        step(place, passed=True, comment=f"# {place.name}")
    handin = sent(home, when)
    ours = set(own_files(files_in(root)).values()) if when else set()
    states = moments(root, lambda: school.merge(handin))
    assert len(states) > 10
    for state in states:
        assert ours <= set(own_files(state).values())
        survivor = write_files(tmp_path / "survivor", state)
        again = Practice(Workspace(survivor))
        again.merge(handin)
        assert own_files(files_in(survivor / "ticket")) == own_files(files_in(root / "ticket"))
        assert ours | set(own_files(handin.files).values()) <= set(files_in(survivor).values())
        assert again.standing(KATA) == school.standing(KATA)
        shutil.rmtree(survivor)


def own_files(files):
    return {name: content for name, content in files.items() if "/." not in f"/{name}"}


def test_another_students_file_is_not_merged_unasked(kata, root, home):
    kata("handin", "--name", "Grace Hopper")
    step(home.workspace.root, passed=True)
    (root / "a.zip").write_bytes(zipped(sent(home)))
    kata("init", ".", "--from", "a.zip").assert_refused("is the work of Ada")
    assert "added from the file" in kata("init", ".", "--from", "a.zip", "--mine").out
    assert "Grace Hopper" in kata("handin").out


def test_a_pair_gives_both_names(kata, root):
    kata("handin", "--name", "Ada", "--name", "李 明", "--name", "ada")
    handin = unzipped((root / "Ada-李-明-katabox.zip").read_bytes())
    assert (handin.name, handin.names) == ("Ada & 李 明", ("Ada", "李 明"))
    assert "Ada & 李 明" in kata("handin").out
    assert is_same_person(["Lovelace, ADA"], ["Bo", "Ada Lovelace"])
    assert not is_same_person(["Ada Byron"], ["Ada Lovelace"])


def test_a_file_name_keeps_any_script_and_fits_a_disk():
    assert file_name("अनीता शर्मा", "Week 1: a/b") == "अनीता-शर्मा-Week-1-a-b-katabox.zip"
    long = file_name("李" * 100, "明" * 100)
    assert len(long.encode()) < 255
    assert "李-明" in long
