def first_last_six(numbers):
    for place, number in enumerate(numbers):
        at_an_end = place == 0 or place + 1 == len(numbers)
        if at_an_end and number == 6:
            return True
    return False
