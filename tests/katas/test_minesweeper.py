import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.minesweeper import hints
from tests.outside import exercism_cases

fields = st.integers(0, 9).flatmap(
    lambda width: st.lists(st.text("*.", min_size=width, max_size=width), max_size=7)
)


def counted_square_by_square(rows):
    def hint(y, x):
        return sum(row[max(x - 1, 0) : x + 2].count("*") for row in rows[max(y - 1, 0) : y + 2])

    return [
        "".join("*" if square == "*" else str(hint(y, x)) for x, square in enumerate(row))
        for y, row in enumerate(rows)
    ]


@given(fields)
def test_agrees_with_counting_square_by_square(rows):
    assert hints(rows) == counted_square_by_square(rows)


def test_a_square_can_have_eight_mines_around_it():
    assert hints(["***", "*.*", "***"]) == ["***", "*8*", "***"]


def test_a_row_may_be_longer_than_pythons_limit_on_decimal_digits():
    assert hints(["*" + "." * 9999]) == ["*1" + "0" * 9998]


def test_agrees_with_exercism():
    for case in exercism_cases("flower-field"):
        rows = [row.replace(" ", ".") for row in case["input"]["garden"]]
        assert hints(rows) == [row.replace(" ", "0") for row in case["expected"]]


@pytest.mark.parametrize(
    ("rows", "place"),
    [
        (["..", "."], "row 2, column 2"),
        (["..", "..."], "row 2, column 3"),
        (["..", ".x"], "row 2, column 2"),
        (["." * 5001] * 5000, "the limit is 25,000,000"),
        (["1."], "row 1, column 1"),
        ([".é"], "row 1, column 2"),
    ],
)
def test_a_bad_field_is_refused_with_the_place(rows, place):
    with pytest.raises(ValueError, match=place):
        hints(rows)
