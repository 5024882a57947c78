def ticket(first, second, third):
    total = first + second + third
    for number in (first, second, third):
        if total - number == 10:
            return 10
    if first - third == 10:
        return 5
    if second - third == 10:
        return 5
    return 0
