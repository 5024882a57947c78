def category(numbers, suits):
    kinds = len(set(numbers))
    most = max(numbers.count(number) for number in numbers)
    if kinds == 2:
        return 7 if most == 4 else 6
    if kinds == 3:
        return 3 if most == 3 else 2
    if kinds == 4:
        return 1
    points = 0
    if max(numbers) == min(numbers) + 4:
        points += 4
    if len(suits) < 2:
        points += 5
    return points


def rank(hand):
    numbers, suits = [], set()
    for value, suit in hand.split():
        numbers.append("--23456789TJQKA".find(value))
        suits.add(suit)
    numbers.sort()
    if numbers[:4] == [2, 3, 4, 5] and numbers[-1] == 14:
        numbers = [1, 2, 3, 4, 5]
    score = category(numbers, suits)
    for number in reversed(sorted(numbers, key=numbers.count)):
        score = score * 15 + number
    return score


def winner(black, white):
    result = "Tie"
    if rank(white) < rank(black):
        result = "Black"
    if rank(black) < rank(white):
        result = "White"
    return result
