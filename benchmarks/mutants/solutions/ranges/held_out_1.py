from dataclasses import dataclass


@dataclass(eq=False)
class Span:
    start: float
    stop: float

    def __post_init__(self):
        if self.stop - self.start < 0:
            raise ValueError("reversed")
        self.is_empty = self.stop - self.start == 0

    def __contains__(self, value):
        return not (value < self.start or value >= self.stop)

    def __eq__(self, other):
        if self.is_empty:
            return other.is_empty
        return [self.start, self.stop] == [other.start, other.stop]

    def intersection(self, other):
        first, second = sorted([self, other], key=lambda span: span.start)
        if first.stop < second.start:
            return type(self)(first.start, first.start)
        return type(self)(second.start, min(first.stop, second.stop))


class Range(Span):
    pass


class FloatRange(Span):
    pass
