from ticket import ticket


def test_a_pair_that_sums_to_ten_wins_ten():
    assert ticket(9, 1, 0) == 10
