def ticket(a, b, c):
    if a + b == 10 or b + c == 10 or a + c == 10:
        return 10
    elif a + b == b + c + 10 or a + b == a + c + 10:
        return 5
    else:
        return 0
