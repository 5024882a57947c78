from calc_stats import calc_stats


def test_the_minimum_is_the_smallest_number():
    assert calc_stats([6, 9, 15, -2, 92, 11]).minimum == -2
