import pytest

from katabox.katas.first_last_six import first_last_six


@pytest.mark.parametrize("numbers", [[6], [6, 1], [1, 2, 6], [6, 1, 6]])
def test_a_six_at_either_end_counts(numbers):
    assert first_last_six(numbers) is True


@pytest.mark.parametrize("numbers", [[1], [1, 6, 1], [66, -6]])
def test_no_other_six_counts(numbers):
    assert first_last_six(numbers) is False


def test_an_empty_list_is_refused():
    with pytest.raises(ValueError, match="at least one number"):
        first_last_six([])
