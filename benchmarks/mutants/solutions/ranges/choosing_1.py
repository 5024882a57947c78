class Range:
    def __init__(self, start, stop):
        if start > stop:
            raise ValueError("backwards")
        self.start = start
        self.stop = stop
        self.is_empty = start == stop

    def __contains__(self, number):
        return number >= self.start and number < self.stop

    def __eq__(self, other):
        if self.is_empty and other.is_empty:
            return True
        return self.start == other.start and self.stop == other.stop

    def intersection(self, other):
        start = max(self.start, other.start)
        stop = min(self.stop, other.stop)
        if start >= stop:
            return Range(0, 0)
        return Range(start, stop)


class FloatRange:
    def __init__(self, start, stop):
        if start > stop:
            raise ValueError("backwards")
        self.start = start
        self.stop = stop
        self.is_empty = start == stop

    def __contains__(self, number):
        return self.start <= number < self.stop

    def __eq__(self, other):
        if self.is_empty or other.is_empty:
            return self.is_empty == other.is_empty
        return (self.start, self.stop) == (other.start, other.stop)

    def intersection(self, other):
        if self.stop <= other.start or other.stop <= self.start:
            return FloatRange(0.0, 0.0)
        return FloatRange(max(self.start, other.start), min(self.stop, other.stop))
