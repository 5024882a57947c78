def ticket(a, b, c):
    sums = [a + b, b + c, a + c]
    prize = 0
    if sums[0] - sums[1] == 10 or sums[0] - sums[2] == 10:
        prize = 5
    if sums.count(10) > 0:
        prize = 10
    return prize
