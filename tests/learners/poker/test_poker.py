from itertools import pairwise

import pytest
from cards import is_flush
from poker import FULL_HOUSE, Rank, rank, winner

WORST_TO_BEST = [
    "2H 4D 5S 9C TD",
    "2H 4D 5S 9C JD",
    "2H 4D 5S 9C QD",
    "2H 4D 5S 9C KD",
    "3H 4D 5S 9C KD",
    "QH KD AS 2C 3D",
    "2H 2D 5S 9C AD",
    "2H 2D 6S 9C AD",
    "3H 3D 2S 4C 6D",
    "AH AD 4S 5C 6D",
    "7H 7D 8S 8C 4D",
    "2H 2D 9S 9C 4D",
    "2H 2D 9S 9C AD",
    "3H 3D 9S 9C 4D",
    "2H 2D 2S 9C AD",
    "KH KD KS 2C 4D",
    "KH KD KS 3C 4D",
    "AH 2D 3S 4C 5D",
    "2H 3D 4S 5C 6D",
    "9H TD JS QC KD",
    "2H 4H 5H 6H 9H",
    "3H 4H 5H 6H 9H",
    "2H 2D 2S AC AD",
    "3H 3D 3S 4C 4D",
    "3H 3D 3S 5C 5D",
    "2H 2D 2S 2C KD",
    "2H 2D 2S 2C AD",
    "9H 9D 9S 9C 3D",
    "AH 2H 3H 4H 5H",
]


@pytest.mark.parametrize(("worse", "better"), list(pairwise(WORST_TO_BEST)))
def test_order(worse, better):
    assert rank(cards=worse) < rank(cards=better)


def test_winner():
    assert winner(first="2H 4S 4C 2D 4H", second="2S 8S AS QS 3S") == "Black"
    assert winner("2H 3D 5S 9C KD", "2C 3H 4S 8C AH") == "White"
    assert winner("2H 3D 5S 9C KD", "2D 3H 5C 9S KH") == "Tie"


def test_is_flush():
    assert is_flush("2S 8S AS QS 3S")


def test_category():
    assert rank("2H 4S 4C 2D 4H").category == FULL_HOUSE


def test_whole_rank():
    assert rank("2H 4S 4C 2D 4H") == Rank(FULL_HOUSE, [4, 2])
