def in_order(a, b, c, b_ok):
    if c <= b:
        return False
    if b <= a and not b_ok:
        return False
    return True
