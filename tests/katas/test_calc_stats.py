from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.calc_stats import calc_stats


@given(st.lists(st.integers(), min_size=1))
def test_a_generator_gives_what_the_built_ins_give(numbers):
    stats = calc_stats(number for number in numbers)
    assert (stats.minimum, stats.maximum) == (min(numbers), max(numbers))
    assert (stats.count, stats.total) == (len(numbers), sum(numbers))
    assert stats.average == float(Fraction(sum(numbers), len(numbers)))


def test_the_average_is_correctly_rounded():
    assert calc_stats([2**53 + 1, -(2**53)]).average == 0.5


def test_only_the_average_overflows():
    stats = calc_stats([10**400])
    assert stats.maximum == 10**400
    with pytest.raises(OverflowError):
        _ = stats.average


def test_no_numbers_is_an_error():
    with pytest.raises(ValueError, match="at least one"):
        calc_stats([])
