def less_by_ten(a, b, c):
    if a <= b - 10 or a <= c - 10:
        return True
    if b <= a - 10 or b <= c - 10:
        return True
    if c <= a - 10 or c <= b - 10:
        return True
    return False
