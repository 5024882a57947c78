import pytest

from katabox.katas.in_order import in_order


@pytest.mark.parametrize(
    ("numbers", "strictly", "with_b_ok"),
    [
        ((1, 2, 3), True, True),
        ((1, 1, 2), False, True),
        ((3, 1, 2), False, True),
        ((1, 2, 2), False, False),
        ((1, 5, 3), False, False),
    ],
)
def test_b_ok_excuses_only_the_first_step(numbers, strictly, with_b_ok):
    assert in_order(*numbers, b_ok=False) is strictly
    assert in_order(*numbers, b_ok=True) is with_b_ok
