from interval import Interval


class Range(Interval):
    def __iter__(self):
        return iter(range(self.start, self.stop))


class FloatRange(Interval):
    pass
