import ticket
from pairs import pair_sums


def test_pair_sums():
    assert pair_sums(1, 2, 4) == {"ab": 3, "bc": 6, "ac": 5}


def test_any_pair_of_ten():
    assert ticket.ticket(x=9, y=1, z=0) == ticket.JACKPOT
    assert ticket.ticket(0, 4, 6) == ticket.JACKPOT
    assert ticket.ticket(z=7, y=0, x=3) == ticket.JACKPOT


def test_ten_more():
    assert ticket.ticket(z=3, x=13, y=2) == ticket.CONSOLATION
    assert ticket.ticket(4, 11, 1) == ticket.CONSOLATION


def test_jackpot_comes_first():
    assert ticket.ticket(10, 0, 0) == 10


def test_nothing():
    assert not ticket.ticket(9, 2, 0)
    assert not ticket.ticket(10, 10, 20)
    assert not ticket.ticket(12, 1, 0)
