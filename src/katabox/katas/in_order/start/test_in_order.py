from in_order import in_order


def test_rising_numbers_are_in_order():
    assert in_order(1, 2, 4, False) is True
