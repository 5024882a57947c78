from ticket import ticket


def test_ten_comes_first():
    assert ticket(10, 0, 0) == 10


def test_five():
    assert ticket(4, 11, 1) == 5


def test_big_gap():
    assert ticket(12, 1, 0) == 0
