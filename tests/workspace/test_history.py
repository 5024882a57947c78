import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.workspace.files import digest
from katabox.workspace.history import History
from katabox.workspace.snapshots import Snapshots, delta, rebuilt
from katabox.workspace.summary import Summary, summary_in
from tests.workspace.helpers import files_in, moments, report, write_files

LINES = [b"def test_a_strike():\n", b"    assert score(rolls) == 24\r\n", "é".encode(), b"\xff\0\n"]
contents = st.lists(st.sampled_from(LINES) | st.binary(max_size=5), max_size=20).map(b"".join)
works = st.dictionaries(st.sampled_from(["a.py", "b.py", "data/é.txt"]), contents)


@pytest.fixture
def history(tmp_path):
    return History(tmp_path, "ticket")


def record(history, *steps, passed=False):
    for work in steps:
        history.record_step(work, report(passed=passed))


def stored(history, work):
    return Snapshots(history.snapshots.path.read_bytes()).work(digest(work))


@given(contents, contents)
def test_a_delta_rebuilds_the_new_bytes(old, new):
    assert rebuilt(old, json.loads(json.dumps(delta(old, new))), len(new)) == new


@given(st.lists(works, max_size=6))
def test_the_files_of_every_step_come_back(tmp_path_factory, steps):
    history = History(tmp_path_factory.mktemp("history"), "ticket")
    record(history, *steps, *steps[:1])
    assert [stored(history, work) for work in steps] == steps


BIG = b"".join(b"line %d of the data\n" % number for number in range(20_000))
NOISE = random.Random(1).randbytes(200_000)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"a": BIG, "b": b"1"}, {"a": BIG, "b": b"2"}),
        ({"a": BIG}, {"a": b"top\n" + BIG.replace(b"line 777 ", b"LINE 777 ") + b"end\n"}),
        ({"a": BIG}, {"a": BIG[100_000:] + BIG[:100_000]}),
        ({"a": BIG}, {"renamed": BIG}),
        ({"a": b"x" * 200_000}, {"a": b"x" * 100_000 + b"y" + b"x" * 100_000}),
        ({"a": NOISE}, {"a": NOISE[:500] + b"!" + NOISE[501:]}),
    ],
    ids=["another file", "three places", "moved", "renamed", "one long line", "binary"],
)
def test_history_grows_only_by_what_changed(history, tmp_path, before, after):
    record(history, before)
    size = sum(map(len, files_in(tmp_path).values()))
    record(history, after)
    assert sum(map(len, files_in(tmp_path).values())) - size < 1000
    assert stored(history, after) == after


def test_a_check_that_repeats_the_last_one_adds_nothing(history, tmp_path):
    record(history, {"a.py": b"1"})
    history.summary()
    before = files_in(tmp_path)
    record(history, {"a.py": b"1"})
    assert files_in(tmp_path) == before


def test_a_kill_at_any_moment_leaves_the_history_readable(tmp_path):
    one, two, three = ({"a.py": b"number = %d" % number} for number in (1, 2, 3))
    history = History(tmp_path / "live", "ticket")
    record(history, one)
    states = moments(tmp_path / "live", lambda: record(history, two, passed=True))
    assert len(states) > 4
    for number, state in enumerate(states):
        survivor = History(write_files(tmp_path / str(number), state), "ticket")
        steps = len(survivor.summary().lights)
        assert steps == 1 or stored(survivor, two) == two
        record(survivor, three)
        assert len(survivor.summary().lights) == steps + 1
        assert (stored(survivor, one), stored(survivor, three)) == (one, three)


def test_lines_cut_short_cost_only_their_own_step(history):
    one, two, three = ({"a.py": b"number = %d" % number} for number in (1, 2, 3))
    record(history, one, two)
    for journal in (history.log, history.snapshots):
        journal.path.write_bytes(journal.path.read_bytes()[:-9])
    record(history, three)
    assert len(history.summary().lights) == 2
    assert [stored(history, work) for work in (one, two, three)] == [one, None, three]


def test_a_long_history_is_read_only_once(history, monkeypatch):
    record(history, {"a.py": b"1"}, {"a.py": b"2"})
    for journal in (history.log, history.snapshots):
        journal.path.write_bytes(journal.path.read_bytes() * 5000)
    record(history, {"a.py": b"3"})
    parsed, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda text: parsed.append(text) or loads(text))
    record(history, {"a.py": b"4"})
    assert len(history.summary().lights) == 10_002
    assert len(parsed) < 10
    assert stored(history, {"a.py": b"4"}) == {"a.py": b"4"}


@pytest.mark.parametrize("bookmark", [b"", b"[]", b'{"place": "x"}', b'{"format": 1, "place": -5}'])
def test_a_damaged_bookmark_is_made_again(history, bookmark):
    record(history, {"a.py": b"1"}, {"a.py": b"2"})
    history.log.bookmark.write_bytes(bookmark)
    assert len(history.summary().lights) == 2


def test_a_bookmark_is_not_trusted_for_another_history(history, tmp_path):
    other = History(tmp_path / "other", "ticket")
    record(history, {"a.py": b"1"})
    history.summary()
    record(other, {"a.py": b"2"}, {"a.py": b"3"}, passed=True)
    history.log.path.write_bytes(other.log.path.read_bytes())
    assert history.summary().lights == ["green", "green"]


def test_hints_are_counted_by_topic_up_to_the_last(history):
    assert [history.next_hint_number("gap", most=2) for _ in range(3)] == [1, 2, 2]
    assert history.next_hint_number("ten") == 1
    assert history.summary().hints == 3


def summary_of(*entries):
    log = "\n".join(map(json.dumps, entries)).encode()
    return summary_in({".katabox/history/ticket.jsonl": log}, "ticket")


def test_the_solution_counts_as_seen_only_before_a_pass():
    seen, passed = {"event": "solution"}, {"event": "check", "passed": True}
    assert summary_of(seen, passed).saw_solution
    assert not summary_of(passed, seen).saw_solution
    assert summary_of(passed, seen, {"event": "again"}, passed).saw_solution


def test_old_checks_are_red_until_they_pass():
    old = [{"event": "check", "passed": passed} for passed in (False, True)]
    new = [{"event": "check", "passed": False, "light": light} for light in ("amber", "green")]
    assert summary_of(*old, *new).lights == ["red", "green", "amber", "green"]


def test_a_mark_is_read_however_it_was_formatted():
    mark = b'\xef\xbb\xbf{\r\n  "format": 1,\r\n  "test_first": true\r\n}\r\n'
    summary = summary_in({"ticket/.katabox-pass.json": mark}, "ticket")
    assert (summary.is_passed, summary.is_test_first) == (True, True)


def test_nonsense_in_a_history_is_read_past():
    odd = summary_of(7, {"event": []}, {"event": "again", "attempt": "x"}, {"event": "hint"})
    assert (odd.attempt, odd.hints) == (2, 1)
    assert summary_in({".katabox/history/ticket.jsonl": b"[" * 100_000}, "ticket") == Summary()


def test_a_record_cannot_unpack_to_more_than_a_check_reads():
    records = [{"files": "0", "base": None, "changes": {"a": ["x" * 1000]}}]
    for number in range(1, 5):
        pieces = [[0, 10**12]] * 1000
        records.append({"files": str(number), "base": str(number - 1), "changes": {"a": pieces}})
    assert Snapshots("\n".join(map(json.dumps, records)).encode()).work("4") is None
