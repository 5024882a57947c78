import pytest
from interval import BackwardsError
from ranges import FloatRange, Range


@pytest.mark.parametrize("kind", [Range, FloatRange])
class TestBothKinds:
    def test_ends(self, kind):
        assert [x for x in range(-1, 5) if x in kind(start=0, stop=3)] == [0, 1, 2]

    def test_overlap(self, kind):
        first, second = kind(0, 10), kind(5, 15)
        assert first.intersection(that=second) == kind(5, 10)
        assert (first.start, first.stop) == (0, 10)

    def test_enclosed(self, kind):
        assert kind(0, 10).intersection(kind(2, 3)) == kind(2, 3)
        assert kind(2, 3).intersection(kind(0, 10)) == kind(2, 3)

    def test_touching_or_apart(self, kind):
        assert kind(0, 5).intersection(kind(5, 9)).is_empty
        assert kind(0, 5).intersection(kind(7, 9)).is_empty
        assert not kind(0, 1).is_empty

    def test_equality(self, kind):
        assert kind(1, 1) == kind(4, 4) != kind(4, 5)
        assert kind(1, 2) != kind(1, 3) != kind(2, 3)

    def test_backwards(self, kind):
        with pytest.raises(BackwardsError, match="comes after"):
            kind(2, 1)


def test_floats_between_the_steps():
    assert 0.123 in FloatRange(0.0, 1.0)
    assert 0.999 in FloatRange(0.0, 1.0)
    assert not FloatRange(0.1, 0.2).is_empty


def test_ampersand():
    assert Range(0, 4) & Range(2, 6) == Range(2, 4)


def test_integers_can_be_listed():
    assert list(Range(1, 4)) == [1, 2, 3]
