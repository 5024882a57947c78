from fizzbuzz import count_to, fizzbuzz


def test_the_first_six():
    assert count_to(6) == ["1", "2", "Fizz", "4", "Buzz", "Fizz"]


def test_multiples_of_both():
    assert count_to(30)[14::15] == ["FizzBuzz", "FizzBuzz"]


def test_digits_do_not_matter():
    assert fizzbuzz(n=53) == "53"
    assert fizzbuzz(n=10) == "Buzz"
