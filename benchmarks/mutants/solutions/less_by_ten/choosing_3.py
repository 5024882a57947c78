def less_by_ten(a, b, c):
    numbers = sorted([a, b, c])
    return numbers[2] - numbers[0] > 9
