from collections import Counter

FACES = {"T": 10, "J": 11, "Q": 12, "K": 13, "A": 14}


def value(card):
    return FACES[card[0]] if card[0] in FACES else int(card[0])


def rank(hand):
    cards = hand.split()
    groups = sorted(((n, v) for v, n in Counter(map(value, cards)).items()), reverse=True)
    shape = [n for n, v in groups]
    order = [v for n, v in groups]
    same_suit = all(card[-1] == cards[0][-1] for card in cards)
    in_a_row = order == list(range(order[0], order[0] - 5, -1))
    if set(order) == {2, 3, 4, 5, 14}:
        in_a_row, order = True, [5]
    if in_a_row:
        level = 9 if same_suit else 5
    elif same_suit:
        level = 6
    elif shape[0] == 4:
        level = 8
    elif shape[0] == 3:
        level = 7 if shape[1] == 2 else 4
    elif shape[0] == 2:
        level = 3 if shape[1] == 2 else 2
    else:
        level = 1
    return [level] + order


def winner(black, white):
    a, b = rank(black), rank(white)
    if a == b:
        return "Tie"
    return "White" if a < b else "Black"
