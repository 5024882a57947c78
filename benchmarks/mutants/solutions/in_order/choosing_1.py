def in_order(a, b, c, b_ok):
    if b_ok:
        return c > b
    return b > a and c > b
