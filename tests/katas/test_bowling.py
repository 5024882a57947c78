from itertools import product, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.bowling import running_totals, score
from tests.katas.lessons import rules_passed_by, trial
from tests.outside import exercism_cases

two_balls = st.integers(0, 9).flatmap(lambda a: st.integers(0, 10 - a).map(lambda b: [a, b]))
racks = st.lists(st.just([10]) | two_balls, min_size=12, max_size=12)


@pytest.mark.parametrize(
    ("rolls", "total"),
    [
        ([10] * 12, 300),
        ([9, 0] * 10, 90),
        ([5] * 21, 150),
        ([4, 6, 3, 6] + [0] * 16, 22),
        ([0, 10, 3, 4] + [0] * 16, 20),
        ([10, 10, 3, 4] + [0] * 14, 47),
        ([5, 5, 10, 6] + [0] * 15, 42),
        ([0] * 18 + [10, 0, 10], 20),
    ],
)
def test_known_games(rolls, total):
    assert score(iter(rolls)) == total


@given(racks)
def test_totals_settle_one_by_one_and_never_change(racks):
    earlier = [pins for rack in racks[:9] for pins in rack]
    tenth = [pins for rack in racks[9:] for pins in rack][: 3 if sum(racks[9]) == 10 else 2]
    rolls = earlier + tenth
    totals = running_totals(rolls)
    assert len(totals) == 10
    assert totals[-1] == score(rolls)
    for balls in range(len(rolls)):
        so_far = running_totals(rolls[:balls])
        assert len(so_far) < 10
        assert so_far == totals[: len(so_far)]


@pytest.mark.parametrize(
    ("rolls", "totals"),
    [([], []), ([3], []), ([3, 4], [7]), ([5, 5], []), ([10, 3], []), ([10, 3, 4], [17, 24])],
)
def test_a_frame_waits_for_its_bonus(rolls, totals):
    assert running_totals(rolls) == totals


@pytest.mark.parametrize(
    ("rolls", "frame"),
    [
        ([11], 1),
        ([10, -1], 2),
        ([2.5], 1),
        ([0, 0, 5, 6], 2),
        ([0] * 18 + [10, 6, 10], 10),
        (repeat(0), 10),
        ([0] * 18 + [5, 5], 10),
        ([0, 0], 2),
        ([], 1),
    ],
)
def test_errors_name_the_frame(rolls, frame):
    with pytest.raises(ValueError, match=f"frame {frame}:"):
        score(rolls)


def test_agrees_with_exercism():
    for case in exercism_cases("bowling"):
        rolls = case["input"]["previousRolls"]
        if case["property"] == "roll":
            with pytest.raises(ValueError, match="frame"):
                running_totals([*rolls, case["input"]["roll"]])
        elif isinstance(case["expected"], int):
            assert score(rolls) == case["expected"]
        else:
            with pytest.raises(ValueError, match="frame"):
                score(rolls)


FRAME_BY_FRAME = """
def score(rolls):
    total = at = 0
    for _ in range(10):
        strike = {knows_strikes} and rolls[at] == 10
        spare = sum(rolls[at : at + 2]) == 10
        total += sum(rolls[at : at + 2 + (strike or spare)])
        at += 1 if strike else 2
    return total
"""


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("def score(rolls): return 0", 1),
        ("def score(rolls): return sum(rolls)", 2),
        (FRAME_BY_FRAME.format(knows_strikes=False), 3),
        (FRAME_BY_FRAME.format(knows_strikes=True), 6),
    ],
    ids=["gutters", "ones", "spares", "strikes"],
)
def test_each_classic_small_step_passes_the_rules_so_far_and_fails_the_next(code, rules):
    assert rules_passed_by("bowling", code) == rules


@pytest.fixture(scope="module")
def games():
    return [eval(case, {"score": list}) for case in trial("bowling").cases]


@pytest.mark.parametrize("before", [[], [0] * 18, [0] * 18 + [10]], ids=["first", "tenth", "bonus"])
def test_the_cases_hold_every_pair_of_balls(games, before):
    start = len(before)
    played = {tuple(game[start : start + 2]) for game in games if game[:start] == before}
    assert played >= set(product(range(10), range(11)))


@pytest.mark.parametrize("frame", [[10], [4, 6], [5, 6], [-1, 5]])
def test_the_cases_hold_each_kind_of_frame_in_every_place(games, frame):
    for start in range(0, 18, 2):
        assert any(game[: start + len(frame)] == [1] * start + frame for game in games)
