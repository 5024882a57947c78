import pytest

from katabox.katas.fizzbuzz import fizzbuzz


def test_the_first_fifteen():
    said = " ".join(fizzbuzz(number) for number in range(1, 16))
    assert said == "1 2 Fizz 4 Buzz Fizz 7 8 Fizz Buzz 11 Fizz 13 14 FizzBuzz"


@pytest.mark.parametrize(("number", "said"), [(0, "FizzBuzz"), (-3, "Fizz"), (-7, "-7")])
def test_zero_and_negatives_follow_the_same_rule(number, said):
    assert fizzbuzz(number) == said
