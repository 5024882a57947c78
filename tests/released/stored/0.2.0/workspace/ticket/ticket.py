def ticket(x, y, z):
    if 10 in (x + y, y + z, x + z):
        return 10
    return 5 if x - z == 10 or y - z == 10 else 0
