from poker import winner


def test_the_highest_card_wins():
    assert winner("2H 3D 5S 9C KD", "2C 3H 4S 8C AH") == "White"
