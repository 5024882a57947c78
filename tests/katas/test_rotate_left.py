import pytest

from katabox.katas.rotate_left import rotate_left


def test_the_first_number_moves_to_the_end_of_a_new_list():
    trio = [1, 2, 3]
    assert rotate_left(trio) == [2, 3, 1]
    assert trio == [1, 2, 3]


@pytest.mark.parametrize("numbers", [[], [1, 2], [1, 2, 3, 4]])
def test_other_lengths_are_refused(numbers):
    with pytest.raises(ValueError, match="exactly three"):
        rotate_left(numbers)
