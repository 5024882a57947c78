from itertools import combinations, combinations_with_replacement, pairwise

import pytest
from treys import Card, Evaluator

from katabox.katas.poker import rank, winner
from tests.outside import exercism_cases

VALUES = "23456789TJQKA"


def assert_same_order_as_treys(hands):
    evaluator, theirs_for = Evaluator(), {}
    codes = {value + suit: Card.new(value + suit) for value in VALUES for suit in "cdhs"}
    for cards in hands:
        theirs = evaluator.evaluate([codes[card] for card in cards], [])
        assert theirs_for.setdefault(rank(" ".join(cards)), theirs) == theirs
    assert [theirs_for[ours] for ours in sorted(theirs_for)] == list(range(7462, 0, -1))


def test_one_hand_of_each_of_the_7462_ranks_is_in_treys_order():
    mixed = [
        [value + suit for value, suit in zip(values, "cdhsc", strict=True)]
        for values in combinations_with_replacement(VALUES, 5)
        if len(set(values)) > 1
    ]
    flushes = [[value + "h" for value in values] for values in combinations(VALUES, 5)]
    assert_same_order_as_treys(mixed + flushes)


@pytest.mark.exhaustive
def test_all_2598960_hands_are_in_treys_order():
    assert_same_order_as_treys(combinations([v + s for v in VALUES for s in "cdhs"], 5))


def test_the_ace_is_low_only_in_the_lowest_straight():
    hands = ["QH KD AS 2C 3D", "AH AD AS KC QD", "AH 2D 3S 4C 5D", "2H 3D 4S 5C 6D"]
    assert all(rank(low) < rank(high) for low, high in pairwise(hands))


def test_case_spacing_and_ten_do_not_matter():
    assert rank(" 10h  jd qS Kc ad") == rank("TH JD QS KC AD")


@pytest.mark.parametrize(
    ("black", "white", "result"),
    [
        ("2H 3D 5S 9C KD", "2C 3H 4S 8C AH", "White"),
        ("2H 4S 4C 2D 4H", "2S 8S AS QS 3S", "Black"),
        ("2H 3D 5S 9C KD", "2D 3H 5C 9S KH", "Tie"),
    ],
)
def test_the_winner(black, white, result):
    assert winner(black, white) == result


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("2H 3D 5S 9C", "five cards"),
        ("2H 3D 5S 9C KD KD", "five cards"),
        ("2H 3D 5S 9C 1D", "'1D' is not a card"),
        ("TH 10h 5S 9C KD", "TH twice"),
    ],
)
def test_a_bad_hand_is_refused(hand, cause):
    with pytest.raises(ValueError, match=cause):
        rank(hand)


def test_a_card_cannot_be_in_both_hands():
    with pytest.raises(ValueError, match="TH is in both"):
        winner("TH 3D 5S 9C KD", "10h 3H 4S 8C AH")


def test_agrees_with_exercism():
    for case in exercism_cases("poker"):
        hands = case["input"]["hands"]
        best = max(map(rank, hands))
        assert [hand for hand in hands if rank(hand) == best] == case["expected"]
