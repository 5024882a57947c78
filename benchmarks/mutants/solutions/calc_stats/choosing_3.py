from collections import namedtuple

Stats = namedtuple("Stats", "minimum maximum count total average")


def calc_stats(numbers):
    if len(numbers) < 1:
        raise ValueError("no numbers")
    low = high = numbers[0]
    for place in range(1, len(numbers)):
        if numbers[place] > high:
            high = numbers[place]
        elif numbers[place] < low:
            low = numbers[place]
    return Stats(low, high, len(numbers), sum(numbers), sum(numbers) / len(numbers))
