import pytest

from katabox.katas.ticket import ticket


@pytest.mark.parametrize("numbers", [(9, 1, 0), (0, 9, 1), (9, 0, 1), (-5, 15, 0)])
def test_any_pair_that_sums_to_ten_wins_ten(numbers):
    assert ticket(*numbers) == 10


@pytest.mark.parametrize("numbers", [(13, 2, 3), (4, 11, 1)])
def test_a_lead_of_exactly_ten_wins_five(numbers):
    assert ticket(*numbers) == 5


@pytest.mark.parametrize("numbers", [(9, 2, 0), (12, 1, 0), (10, 10, 20)])
def test_anything_else_wins_nothing(numbers):
    assert ticket(*numbers) == 0


def test_ten_comes_before_five():
    assert ticket(10, 0, 0) == 10
