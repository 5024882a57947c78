def less_by_ten(*numbers):
    return any(low + 10 <= high for low in numbers for high in numbers)
