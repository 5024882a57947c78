import pytest

from katabox.katas.double23 import double23


@pytest.mark.parametrize("numbers", [[2, 2], [3, 3]])
def test_two_twos_or_two_threes_count(numbers):
    assert double23(numbers) is True


@pytest.mark.parametrize("numbers", [[], [2], [3], [2, 3], [4, 4]])
def test_nothing_else_counts(numbers):
    assert double23(numbers) is False


def test_three_numbers_are_refused():
    with pytest.raises(ValueError, match=r"\[2, 2, 5\].*at most two"):
        double23([2, 2, 5])
