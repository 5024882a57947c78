from phone_numbers import is_consistent


def test_different_numbers_are_consistent():
    assert is_consistent(["91 12 54 26", "97 625 992"]) is True
