from collections import Counter
from decimal import Decimal, localcontext
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.potter import price
from katabox.katas.potter.library import cheapest_sets
from tests.outside import exercism_cases

CENTS = {1: 800, 2: 1520, 3: 2160, 4: 2560, 5: 3000}


@cache
def cheapest_by_search(copies):
    stocked = [title for title, count in enumerate(copies) if count]
    return min(
        (
            CENTS[size]
            + cheapest_by_search(tuple(sorted(n - (t in taken) for t, n in enumerate(copies))))
            for size in CENTS
            for taken in combinations(stocked, size)
        ),
        default=0,
    )


def test_agrees_with_trying_every_split_of_up_to_seven_copies_of_each():
    for copies in combinations_with_replacement(range(8), 5):
        basket = [title for title, count in enumerate(copies, start=1) for _ in range(count)]
        assert price(iter(basket)) * 100 == cheapest_by_search(copies)


@given(st.lists(st.integers(1, 5), max_size=40))
def test_the_sets_hold_the_basket_and_cost_the_price(basket):
    sets = cheapest_sets(basket)
    assert Counter(title for titles in sets.elements() for title in titles) == Counter(basket)
    assert sum(CENTS[len(titles)] for titles in sets.elements()) == price(basket) * 100


def test_the_price_is_exact_whatever_the_decimal_context():
    with localcontext(prec=2):
        assert str(price([1, 1, 2, 2, 3, 3, 4, 5])) == "51.20"
    assert price([]) == Decimal(0)


def test_agrees_with_exercism():
    for case in exercism_cases("book-store"):
        assert price(case["input"]["basket"]) * 100 == case["expected"]


@pytest.mark.parametrize("title", [0, 6, "1"])
def test_an_unknown_title_is_refused(title):
    with pytest.raises(ValueError, match="1 to 5"):
        price([1, title])
