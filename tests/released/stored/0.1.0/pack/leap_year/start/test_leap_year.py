from leap_year import leap_year


def test_a_multiple_of_four_is_a_leap_year():
    assert leap_year(2024) is True
