def first_last_six(numbers):
    return 6 in (numbers[0], numbers[-1])
