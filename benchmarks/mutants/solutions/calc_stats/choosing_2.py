class Stats:
    def __init__(self):
        self.minimum = None
        self.maximum = None
        self.count = 0
        self.total = 0

    def add(self, number):
        if self.minimum is None or number < self.minimum:
            self.minimum = number
        if self.maximum is None or number > self.maximum:
            self.maximum = number
        self.count += 1
        self.total += number
        self.average = self.total / self.count


def calc_stats(numbers):
    if not numbers:
        raise ValueError("no numbers")
    stats = Stats()
    for number in numbers:
        stats.add(number)
    return stats
