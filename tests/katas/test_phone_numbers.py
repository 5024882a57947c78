from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.phone_numbers import find_conflict, is_consistent


@given(st.lists(st.text("123", min_size=1, max_size=4), max_size=6))
def test_agrees_with_comparing_every_pair(numbers):
    clashes = [(a, b) for a, b in permutations(numbers, 2) if b.startswith(a)]
    assert is_consistent(iter(numbers)) == (not clashes)
    assert find_conflict(iter(numbers)) in (clashes or [None])


@pytest.mark.parametrize("longer", ["91 12 54 26", "(91) 1-2.5", "[9]1\N{EN DASH}12", "9 1 1 0"])
def test_punctuation_is_ignored_and_the_pair_comes_back_as_typed(longer):
    assert find_conflict([longer, "97 625 992", "911"]) == ("911", longer)


def test_a_leading_plus_is_part_of_the_number():
    assert is_consistent(["+44", "44 1"])
    assert not is_consistent(["(+44)", "+44 1"])


@pytest.mark.parametrize("entry", ["", " - ", "+", "12a", "1+2", "\N{SUPERSCRIPT TWO}"])
def test_a_bad_entry_is_refused_even_after_a_clash(entry):
    with pytest.raises(ValueError, match="not a phone number"):
        is_consistent(["1", "1", entry])
