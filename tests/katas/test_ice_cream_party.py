import pytest

from katabox.katas.ice_cream_party import ice_cream_party


@pytest.mark.parametrize(
    ("one", "other", "party"),
    [(4, 5, 0), (2, 4, 0), (4, 40, 0), (3, 0, 0), (5, 5, 1), (5, 9, 1), (5, 10, 2), (5, 11, 2)],
)
def test_the_party_is_rated_the_same_either_way_round(one, other, party):
    assert ice_cream_party(one, other) == party
    assert ice_cream_party(other, one) == party
