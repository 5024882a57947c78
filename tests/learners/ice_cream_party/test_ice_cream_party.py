import pytest
from ice_cream_party import Rating, ice_cream_party


@pytest.mark.parametrize(
    ("scoops", "sweets", "expected"),
    [
        (2, 4, Rating.BAD),
        (4, 5, Rating.BAD),
        (4, 20, Rating.BAD),
        (3, 0, Rating.BAD),
        (5, 5, Rating.GOOD),
        (5, 9, Rating.GOOD),
        (5, 10, Rating.GREAT),
        (5, 11, Rating.GREAT),
    ],
)
def test_rating_either_way_round(scoops, sweets, expected):
    assert ice_cream_party(sweets=sweets, scoops=scoops) == expected
    assert ice_cream_party(sweets, scoops) == expected


def test_ratings_are_numbers():
    assert ice_cream_party(20, 6) == 2
