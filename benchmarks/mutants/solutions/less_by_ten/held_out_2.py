def close(one, other):
    return -10 < one - other < 10


def less_by_ten(a, b, c):
    if close(a, b) and close(a, c) and close(b, c):
        return False
    return True
