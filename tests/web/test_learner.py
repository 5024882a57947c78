"""The Python behind the learner's screens, called without a browser."""

import re

import pytest

from katabox.errors import InputError
from katabox.packs import BUILT_IN
from katabox.packs.assignment import assignment_bytes
from katabox.packs.terms import Terms
from katabox.web import learner, learner_files, learner_help
from katabox.web.learner_folder import Kept
from katabox.web.opening import opening_of, overview_of, rendered
from katabox.workspace.handin import Handin, zipped
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, lesson, run, work_of

COMMAND = re.compile(r"`kata |kata (check|hint|try|start|handin|init|assign)\b|terminal|/tmp")


def kept_of(code=TICKET, tests=TICKET_TESTS, assignment=None, kata="ticket"):
    work = work_of(kata, code, tests)
    return Kept(assignment, {f"{kata}/{name}": content for name, content in work.items()})


def stored(kept, changes):
    files = kept.files | changes
    return kept._replace(files={path: files[path] for path in files if files[path] is not None})


def after_a_check(kept, occasion="asked"):
    return stored(kept, run(learner.check(kept, "ticket", occasion)).changes)


def standing(kept):
    return overview_of(kept).standings["ticket"]


def assignment_of(*ids, title="Week 1", **options):
    return assignment_bytes(list(map(BUILT_IN.find, ids)), title, **options)


@pytest.mark.parametrize(
    ("code", "occasion", "lights"),
    [
        ("def ticket(", "asked", ["amber"]),
        ("def ticket(", "paused", []),
        (WRONG_TICKET, "paused", ["red"]),
        (WRONG_TICKET, "looked", []),
    ],
)
def test_which_checks_become_steps(code, occasion, lights):
    assert standing(after_a_check(kept_of(code), occasion)).lights == lights


def test_a_history_grows_across_calls_and_another_attempt_keeps_the_files():
    kept = after_a_check(kept_of(WRONG_TICKET))
    for taken in (1, 2):
        hinted = run(learner_help.hint(kept, "ticket"))
        kept = stored(kept, hinted.changes)
        assert len(hinted.given) == taken
    kept = after_a_check(stored(kept, {"ticket/ticket.py": TICKET.encode()}))
    assert standing(kept)[:8] == ("passed", 1, ["red", "green"], 1, True, 2, False, True)
    assert run(learner_help.hint(kept, "ticket")) == ((), 0, "", {})

    kept = stored(kept, learner.begin(kept, "ticket"))
    assert standing(kept)[:8] == ("started", 2, [], 0, False, 0, False, False)
    assert kept.files["attempts/ticket-1/ticket.py"] == TICKET.encode()
    assert kept.files["ticket/ticket.py"] == lesson("ticket").starter.encode()
    replay, files, _ = learner_help.replay(kept, "ticket")
    assert [step.hints for step in replay.steps] == [0, 2]
    assert files == work_of("ticket", TICKET, TICKET_TESTS)


def test_one_learners_history_does_not_reach_the_next():
    after_a_check(kept_of())
    checked = run(learner.check(kept_of(WRONG_TICKET), "ticket", "asked"))
    assert (checked.standing.lights, checked.standing.state) == (["red"], "started")


def test_the_solution_needs_a_pass_and_no_seal():
    with pytest.raises(InputError, match="Pass ticket first"):
        learner_help.solution(kept_of(), "ticket")
    passed = after_a_check(kept_of())
    with pytest.raises(InputError, match="sealed"):
        learner_help.solution(passed._replace(assignment=assignment_of("ticket")), "ticket")
    unsealed = passed._replace(assignment=assignment_of("ticket", with_solutions=True))
    assert learner_help.solution(unsealed, "ticket").code == lesson("ticket").solution


def test_an_earlier_releases_work_is_found_by_an_assignment_that_is_handed_out_again():
    def space(*ids, **options):
        return opening_of(assignment_of(*ids, **options)).space

    assert space("ticket", "bowling") == space("bowling", "ticket", with_solutions=True)
    others = [space("ticket"), space("bowling"), space("ticket", title="Week 2")]
    assert len({*others, opening_of(None).space}) == 4
    near = opening_of(assignment_of("ticket", "bowling")).near_spaces
    assert {space("ticket"), space("ticket", "bowling", "poker")} < set(near)
    assert space("ticket", title="Week 2") not in near


def test_a_learner_chooses_the_task_unless_an_assignment_has_fixed_it():
    assert list(opening_of(None).katas[0].tasks) == ["write", "test", "fix"]
    kept = stored(Kept(None, {}), learner.begin(Kept(None, {}), "ticket", "test"))
    assert (standing(kept).task, standing(kept).attempt) == ("test", 1)
    kept = stored(kept, learner.begin(kept, "ticket", "write"))
    assert (standing(kept).task, standing(kept).attempt) == ("write", 1)
    kept = stored(kept, {"ticket/ticket.py": b"# Typed"})
    kept = stored(kept, learner.begin(kept, "ticket", "fix"))
    assert (standing(kept).task, standing(kept).attempt) == ("fix", 2)

    terms = Terms("test", 60, "none")
    (card,) = opening_of(assignment_of("ticket", terms={"ticket": terms})).katas
    assert (card.terms, list(card.tasks)) == (terms, ["test"])
    assert "ticket.py" not in card.starting_files


def test_hints_are_settled_only_when_what_they_are_about_is_done():
    topic = run(learner_help.hint(kept_of(WRONG_TICKET), "ticket")).topic
    for code, settled in {WRONG_TICKET: None, "def ticket(": None, TICKET: topic}.items():
        assert run(learner.check(kept_of(code), "ticket", "paused", topic)).settled_topic == settled


def test_a_merge_keeps_the_older_version_where_replay_shows_it():
    ours, theirs = kept_of("# Ours"), after_a_check(kept_of())
    merged = learner_files.merge(ours, theirs.files | {"poker/poker.py": b"# Poker"}, {})
    assert sorted(each.kata for each in merged.katas) == ["poker", "ticket"]
    both = stored(ours, merged.changes)
    assert both.files["ticket/ticket.py"] == TICKET.encode()
    assert [its["ticket.py"] for its in learner_help.replay(both, "ticket").kept] == [b"# Ours"]

    edited_later = ours._replace(changed={"ticket": "2999-01-01T00:00:00+00:00"})
    assert learner_files.merge(edited_later, theirs.files, {}).katas[0].outcome == "ours"


def test_a_statements_markup_becomes_text():
    assert rendered("# A `b` <i>\n\n<b>x</b> *y*") == (
        "A b <i>",
        "<p>&lt;b&gt;x&lt;/b&gt; <em>y</em></p>\n",
    )
    assert rendered("") == ("", "")


def test_a_saved_file_opens_whole():
    kept = after_a_check(kept_of(assignment=assignment_of("ticket")))
    packed = learner_files.pack_work(kept._replace(current="ticket"), ["  Ada   Lovelace ", "李明"])
    assignment, work = learner_files.open_file("renamed by a platform", packed.content)
    assert assignment == kept.assignment
    assert work[:4] == (["Ada Lovelace", "李明"], kept.files, "ticket", ["ticket"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("work.zip", b"", "damaged"),
        ("ticket.py", TICKET.encode(), "choose a zip"),
        ("work.zip", b"PK\5\6" + bytes(18), "not a katabox hand-in"),
        ("work.zip", zipped(Handin("Ada", {})), "no work"),
        ("work.zip", zipped(Handin("Ada", {"../x.py": b""})), "unsafe path"),
        ("work.zip", zipped(Handin("Ada", {"a.katabox": b"?"}, "a.katabox")), "its assignment"),
        ("week1.katabox", b"", "empty"),
        ("week1.txt", assignment_of("ticket")[:-90], "damaged"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_wrong_file_is_refused_by_name_with_its_cause(name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}") as refusal:
        learner_files.open_file(name, content)
    assert not COMMAND.search(str(refusal.value))


def test_work_for_no_assignment_needs_a_kata_of_the_page():
    files = kept_of().files | {"bowling/bowling.py": b"", "mine/mine.py": b""}
    content = zipped(Handin("Ada", files))
    opened = learner_files.open_file("a.zip", content, fixed=assignment_of("ticket"))
    assert (opened.assignment, opened.work.katas) == (None, ["bowling", "mine", "ticket"])
    with pytest.raises(InputError, match=r"its katas \(bowling, mine, ticket\) are not in this"):
        learner_files.open_file("a.zip", content, fixed=assignment_of("poker"))


def test_the_editor_shows_as_tests_what_a_check_takes_for_them():
    names = ("a_test.py", "conftest.py", "more/test_b.py", "helpers.py", "test_data.txt")
    kept = stored(kept_of(), {f"ticket/{name}": b"" for name in names})
    assert overview_of(kept).test_files["ticket"] == [*names[:3], "test_ticket.py"]


def test_a_new_file_gets_a_name_that_a_hand_in_keeps():
    present = ["ticket.py", "data.txt"]
    assert learner_files.new_file_name(" helpers ", present) == "helpers.py"
    assert learner_files.new_file_name("tests/test_more.py", present) == "tests/test_more.py"
    for name in ("", "../x.py", ".hidden.py", "x.bak", "a b.py", "__pycache__/x.py", "TICKET.py"):
        with pytest.raises(InputError):
            learner_files.new_file_name(name, present)
