import pytest


@pytest.mark.parametrize(
    ("balls", "ending"),
    [
        ("X|X|X|X|X|X|X|X|X|X||XX", "Score: 300"),
        ("x " * 12, "Score: 300"),
        ("10 " * 12, "Score: 300"),
        ("9- " * 10, "Score: 90"),
        ("5/ " * 10 + "5", "Score: 150"),
        ("-- " * 9 + "X-/", "Score: 20"),
        ("-- " * 9 + "-/X", "Score: 20"),
        ("X -- X 9- 9-", "Score so far: 47"),
        ("-- -5 3", "Score so far: 5"),
        ("[3,4,5]", "Score so far: 7"),
    ],
)
def test_pin_counts_and_marks(kata, balls, ending):
    assert kata("run", "bowling", *balls.split()).out.splitlines()[-1] == ending


def test_the_score_sheet(kata):
    rolls = "10 7 3 9 0 10 0 8 0 10 0 6 10 10 10 0 10"
    assert kata("run", "bowling", stdin=rolls).out.splitlines()[2:4] == [
        "|   X | 7 / | 9 - |   X | - 8 | - / | - 6 |   X |   X | X - / |",
        "|  20 |  39 |  48 |  66 |  74 |  84 |  90 | 120 | 140 |   160 |",
    ]


@pytest.mark.parametrize(
    ("balls", "cause"),
    [
        ("X /5", "frame 2: X is only"),
        ("-X", "frame 1: X is only"),
        ("-- " * 9 + "X6X", "frame 10"),
        ("-- " * 10 + "5", "after the end"),
        ("3 4 11", "frame 1: it has only one ball"),
        ("3 4 12", "'12' is not 0 to 10"),
        ("10 X", "write X for a strike"),
        ("123", "more than one frame"),
        ("X 78", "frame 2: 8 pins"),
        ("X ?", "not a mark"),
    ],
)
def test_impossible_marks_name_the_frame(kata, balls, cause):
    kata("run", "bowling", *balls.split()).assert_refused(cause)
