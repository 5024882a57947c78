import pytest
from rotate_left import rotate_left


@pytest.fixture
def items():
    return [1, 2, 3]


def test_rotates(items):
    assert rotate_left(items=items) == [2, 3, 1]


def test_repeated_numbers():
    assert rotate_left([5, 1, 5]) == [1, 5, 5]


def test_makes_a_new_list(items):
    assert rotate_left(items) is not items
    assert items == [1, 2, 3]


def test_three_turns_go_full_circle(items):
    assert rotate_left(rotate_left(rotate_left(items))) == items


def test_two_places(items):
    assert rotate_left(items, places=2) == [3, 1, 2]


def test_longer_list():
    assert rotate_left([1, 2, 3, 4]) == [2, 3, 4, 1]
