def double23(numbers):
    if len(numbers) < 2:
        return False
    if numbers[0] == 2 and numbers[1] == 2:
        return True
    if numbers[0] == 3 and numbers[1] == 3:
        return True
    return False
