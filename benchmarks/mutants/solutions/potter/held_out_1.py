from decimal import Decimal


def price(basket):
    a, b, c, d, e = sorted(basket.count(title) for title in (1, 2, 3, 4, 5))
    fives, fours, threes, twos, ones = a, b - a, c - b, d - c, e - d
    while fives > 0 and threes > 0:
        fives -= 1
        threes -= 1
        fours += 2
    books = ones * 100 + twos * 2 * 95 + threes * 3 * 90 + fours * 4 * 80 + fives * 5 * 75
    return Decimal(books) * 8 / 100
