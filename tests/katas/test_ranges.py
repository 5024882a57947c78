from math import inf, nan

import portion
import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.ranges import FloatRange, Range


def ends(numbers):
    return st.lists(numbers, min_size=2, max_size=2).map(sorted)


@pytest.mark.parametrize(
    ("kind", "numbers"),
    [(Range, st.integers(-4, 4)), (FloatRange, st.integers(-8, 8).map(lambda n: n / 2))],
)
@given(data=st.data())
def test_agrees_with_portion(kind, numbers, data):
    one, other, x = data.draw(ends(numbers)), data.draw(ends(numbers)), data.draw(numbers)
    ours = kind(*one) & kind(*other)
    theirs = portion.closedopen(*one) & portion.closedopen(*other)
    assert ours == kind(*other).intersection(kind(*one))
    assert ours.is_empty == theirs.empty
    assert (x in ours) == (x in theirs)
    assert ours.is_empty or (ours.start, ours.stop) == (theirs.lower, theirs.upper)


@pytest.mark.parametrize("kind", [Range, FloatRange])
def test_ranges_are_immutable_values(kind):
    assert len({kind(1, 1), kind(5, 5), kind(0, 1) & kind(1, 2)}) == 1
    assert kind(0, 1) == kind(0, 1) != kind(0, 2)
    assert str(kind(0, 10)) == "[0, 10)"
    for attribute in ("start", "colour"):
        with pytest.raises(AttributeError):
            setattr(kind(0, 1), attribute, 5)


def test_the_two_classes_do_not_mix():
    assert Range(0, 1) != FloatRange(0, 1)
    with pytest.raises(TypeError):
        Range(0, 1) & FloatRange(0, 1)
    with pytest.raises(TypeError):
        FloatRange(0, 1).intersection(Range(0, 1))


def test_what_is_in_no_range():
    assert 0.5 not in Range(0, 2)
    assert 1.0 in Range(0, 2)
    assert "a" not in Range(0, 2)
    assert nan not in FloatRange(-inf, inf)
    assert inf not in FloatRange(-inf, inf)


@pytest.mark.parametrize(
    ("kind", "start", "stop", "error"),
    [
        (Range, 2, 1, ValueError),
        (FloatRange, 2.0, 1.0, ValueError),
        (FloatRange, nan, 1.0, ValueError),
        (FloatRange, 1.0, nan, ValueError),
        (Range, 0, 1.0, TypeError),
        (Range, False, 1, TypeError),
        (FloatRange, "0", "1", TypeError),
    ],
)
def test_bad_ends_are_refused(kind, start, stop, error):
    with pytest.raises(error):
        kind(start, stop)
