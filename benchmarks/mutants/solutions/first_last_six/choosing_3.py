def first_last_six(numbers):
    if len(numbers) == 1:
        return numbers[0] == 6
    if numbers[0] == 6:
        return True
    return numbers[-1] == 6
