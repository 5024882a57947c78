def double23(numbers):
    for wanted in (2, 3):
        if numbers.count(wanted) > 1:
            return True
    return False
