from itertools import pairwise


def rising(*numbers):
    return all(left < right for left, right in pairwise(numbers))


def in_order(first, second, third, skip_first=False):
    if skip_first:
        return rising(second, third)
    return rising(first, second, third)
