import pytest
from first_last_six import first_last_six


def test_six_at_an_end():
    assert first_last_six([6, 1, 2])
    assert first_last_six([1, 2, 3, 6])
    assert first_last_six(list=[6])


def test_no_six_at_an_end():
    assert not first_last_six([1, 6, 1])
    assert not first_last_six([7, 8])
    assert not first_last_six([3])


def test_list_is_left_alone():
    numbers = [1, 2, 3]
    first_last_six(numbers)
    assert numbers == [1, 2, 3]


def test_empty_list_is_refused():
    with pytest.raises(ValueError, match="at least one"):
        first_last_six([])
