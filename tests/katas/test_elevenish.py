import pytest

from katabox.katas.elevenish import elevenish


@pytest.mark.parametrize("n", [11, 22, 0, -11, 11 * 10**30])
def test_a_multiple_of_eleven_and_the_next_number_are_elevenish(n):
    assert elevenish(n) is True
    assert elevenish(n + 1) is True


@pytest.mark.parametrize("n", [2, 10, 13, 21, 24, -1, -12])
def test_no_other_number_is(n):
    assert elevenish(n) is False
