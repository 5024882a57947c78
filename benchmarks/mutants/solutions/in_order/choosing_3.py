def in_order(a, b, c, b_ok):
    if a < b < c:
        return True
    elif b_ok and b < c:
        return True
    else:
        return False
