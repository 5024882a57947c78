def double23(numbers):
    twos = threes = 0
    for number in numbers:
        if number == 2:
            twos += 1
        elif number == 3:
            threes += 1
    return twos == 2 or threes == 2
