def in_order(first, second, third, relaxed):
    first_step = second - first
    second_step = third - second
    return second_step > 0 and (first_step > 0 or relaxed)
