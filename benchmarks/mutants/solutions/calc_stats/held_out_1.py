class Stats:
    def __init__(self, minimum, maximum, count, total):
        self.minimum = minimum
        self.maximum = maximum
        self.count = count
        self.total = total
        self.average = total / count


def smallest(numbers):
    best = numbers[-1]
    for number in numbers[:-1]:
        best = number if number <= best else best
    return best


def calc_stats(numbers):
    if numbers == []:
        raise ValueError("the list is empty")
    largest = -smallest([-number for number in numbers])
    return Stats(smallest(numbers), largest, len(numbers), sum(numbers))
