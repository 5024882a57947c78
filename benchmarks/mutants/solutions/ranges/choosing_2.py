class FloatRange:
    def __init__(self, start, stop):
        if stop < start:
            raise ValueError("backwards")
        self.start, self.stop = start, stop

    @property
    def is_empty(self):
        return not self.start < self.stop

    def __contains__(self, x):
        if x < self.start:
            return False
        return x < self.stop

    def ends(self):
        return None if self.is_empty else (self.start, self.stop)

    def __eq__(self, other):
        return self.ends() == other.ends()

    def intersection(self, other):
        low = self.start if self.start > other.start else other.start
        high = self.stop if self.stop < other.stop else other.stop
        return self.__class__(low, max(low, high))


class Range(FloatRange):
    def __contains__(self, x):
        return self.start <= x <= self.stop - 1
