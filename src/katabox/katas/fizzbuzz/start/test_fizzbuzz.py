from fizzbuzz import fizzbuzz


def test_a_multiple_of_three_is_fizz():
    assert fizzbuzz(9) == "Fizz"
