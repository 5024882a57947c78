from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.bowling import running_totals, score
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
