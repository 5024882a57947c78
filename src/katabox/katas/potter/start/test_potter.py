from decimal import Decimal

from potter import price


def test_one_book_costs_eight_euros():
    assert price([1]) == Decimal("8.00")
