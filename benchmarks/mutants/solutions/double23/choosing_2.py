def double23(numbers):
    return numbers == [2, 2] or numbers == [3, 3]
