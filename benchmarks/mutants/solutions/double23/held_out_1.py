def double23(values):
    if len(values) != 2:
        return False
    first, second = values
    return first == second and 2 <= first <= 3
