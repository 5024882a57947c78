def values(hand):
    return ["..23456789TJQKA".index(card[0]) for card in hand.split()]


def is_flush(hand):
    return len({card[1] for card in hand.split()}) == 1
