from fizz_string import fizz_string


def test_starting_with_f_is_fizz():
    assert fizz_string("fig") == "Fizz"
