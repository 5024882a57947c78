import pytest

from katabox.katas.fizz_string import fizz_string


@pytest.mark.parametrize(
    ("text", "answer"),
    [("fig", "Fizz"), ("f", "Fizz"), ("dib", "Buzz"), ("b", "Buzz"), ("fib", "FizzBuzz")],
)
def test_a_first_f_and_a_last_b_have_names(text, answer):
    assert fizz_string(text) == answer


@pytest.mark.parametrize("text", ["abc", "", "Fig", "diB", "beef", " fb "])
def test_other_text_is_returned_as_it_is(text):
    assert fizz_string(text) == text
