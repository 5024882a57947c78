from ice_cream_party import ice_cream_party


def test_enough_of_both_is_good():
    assert ice_cream_party(6, 8) == 1
