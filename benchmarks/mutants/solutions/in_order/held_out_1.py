def in_order(a, b, c, b_ok):
    numbers = [b, c] if b_ok else [a, b, c]
    for place in range(1, len(numbers)):
        if numbers[place - 1] >= numbers[place]:
            return False
    return True
