from ticket import ticket


def test_ten_comes_first():
    assert ticket(13, 7, 3) == 10
    assert ticket(4, 6, 1) == 10
    assert ticket(4, 1, 6) == 10


def test_five():
    assert ticket(4, 11, 1) == 5
    assert ticket(11, 4, 1) == 5
    assert ticket(9, 2, 0) == 0
    assert ticket(10, 10, 20) == 0


def test_big_gap():
    assert ticket(12, 1, 0) == 0
