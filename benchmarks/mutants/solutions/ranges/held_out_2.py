class Range:
    def __init__(self, start, stop):
        if not start <= stop:
            raise ValueError("reversed")
        self.numbers = range(start, stop)
        self.start, self.stop = start, stop

    @property
    def is_empty(self):
        return len(self.numbers) == 0

    def __contains__(self, number):
        return number in self.numbers

    def __eq__(self, other):
        return self.numbers == other.numbers

    def intersection(self, other):
        low, high = max(self.start, other.start), min(self.stop, other.stop)
        return Range(low, high) if low < high else Range(low, low)


class FloatRange:
    def __init__(self, start, stop):
        if stop < start:
            raise ValueError("reversed")
        self.start, self.stop = start, stop

    @property
    def is_empty(self):
        return self.start >= self.stop

    def __contains__(self, number):
        return self.start <= number and self.stop > number

    def __eq__(self, other):
        same_ends = self.start == other.start and self.stop == other.stop
        return same_ends or (self.is_empty and other.is_empty)

    def intersection(self, other):
        low, high = max(self.start, other.start), min(self.stop, other.stop)
        if low > high:
            high = low
        return FloatRange(low, high)
