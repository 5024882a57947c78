def first_last_six(numbers):
    if numbers[0] == 6 or numbers[len(numbers) - 1] == 6:
        return True
    else:
        return False
