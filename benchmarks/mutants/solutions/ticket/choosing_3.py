def ticket(a, b, c):
    ab = a + b
    bc = b + c
    ac = a + c
    if 10 in [ab, bc, ac]:
        return 10
    if ab - bc == 10 or ab - ac == 10:
        return 5
    return 0
