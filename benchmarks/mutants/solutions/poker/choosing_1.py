ORDER = "23456789TJQKA"


def rank(hand):
    cards = hand.split(" ")
    values = sorted([ORDER.index(card[0]) + 2 for card in cards], reverse=True)
    flush = len(set(card[1] for card in cards)) == 1
    if values == [14, 5, 4, 3, 2]:
        values = [5, 4, 3, 2, 1]
    straight = len(set(values)) == 5 and values[0] - values[4] == 4
    fours = [v for v in values if values.count(v) == 4]
    threes = [v for v in values if values.count(v) == 3]
    pairs = [v for v in values if values.count(v) == 2]
    singles = [v for v in values if values.count(v) == 1]
    if straight and flush:
        return (8, values[0])
    if fours:
        return (7, fours[0], singles[0])
    if threes and pairs:
        return (6, threes[0], pairs[0])
    if flush:
        return (5, values)
    if straight:
        return (4, values[0])
    if threes:
        return (3, threes[0], singles)
    if len(pairs) == 4:
        return (2, pairs[0], pairs[2], singles[0])
    if pairs:
        return (1, pairs[0], singles)
    return (0, values)


def winner(black, white):
    if rank(black) > rank(white):
        return "Black"
    elif rank(black) < rank(white):
        return "White"
    else:
        return "Tie"
