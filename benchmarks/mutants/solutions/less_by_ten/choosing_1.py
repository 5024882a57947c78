def less_by_ten(a, b, c):
    return abs(a - b) >= 10 or abs(b - c) >= 10 or abs(a - c) >= 10
