from number_names import spell


def test_a_single_digit():
    assert spell(7) == "seven"
