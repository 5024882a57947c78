from rotate_left import rotate_left


def test_the_first_number_goes_to_the_end():
    assert rotate_left([7, 0, 0]) == [0, 0, 7]
