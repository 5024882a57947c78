def less_by_ten(x, y, z):
    numbers = [x, y, z]
    for low in numbers:
        for high in numbers:
            if low + 10 <= high:
                return True
    return False
