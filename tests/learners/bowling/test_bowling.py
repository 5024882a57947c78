import pytest
from bowling import BadBallError, GameLengthError, score


def zeros(frames):
    return [0, 0] * frames


@pytest.mark.parametrize(
    ("balls", "expected"),
    [
        ([4, 5] * 10, 90),
        ([4, 6, 3, 6, *zeros(8)], 22),
        ([10, 3, 4, 2, 2, *zeros(7)], 28),
        ([0, 10, 3, 4, *zeros(8)], 20),
        ([10, 10, 3, 4, *zeros(7)], 47),
        ([5, 5, 10, 6, 0, *zeros(7)], 42),
        ([*zeros(9), 5, 5, 7], 17),
        ([*zeros(9), 10, 7, 2], 19),
        ([*zeros(9), 0, 10, 10], 20),
        ([*zeros(9), 10, 0, 10], 20),
        ([*zeros(9), 10, 10, 4], 24),
        ([10] * 12, 300),
    ],
)
def test_score(balls, expected):
    before = balls.copy()
    assert score(balls=balls) == expected
    assert balls == before


@pytest.mark.parametrize("balls", [[-1, 0, *zeros(9)], [6, 5, *zeros(9)]])
def test_bad_ball(balls):
    with pytest.raises(BadBallError, match="standing"):
        score(balls)


@pytest.mark.parametrize("tenth", [[6, 5], [10, 6, 5], [10, 6, 10], [5, 5, 11]])
def test_bad_tenth_frame(tenth):
    with pytest.raises(BadBallError):
        score(zeros(9) + tenth)


def test_the_error_names_the_ball():
    with pytest.raises(BadBallError) as excinfo:
        score([11, 0, *zeros(9)])
    assert excinfo.value.pins == 11


@pytest.mark.parametrize("balls", [[], zeros(9), [0] * 19, [10] * 11, [10] * 13, [*zeros(10), 0]])
def test_wrong_length(balls):
    with pytest.raises(GameLengthError) as excinfo:
        score(balls)
    assert excinfo.match("unfinished|over")
