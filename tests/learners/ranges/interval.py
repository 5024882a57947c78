from dataclasses import dataclass


class BackwardsError(ValueError):
    pass


@dataclass(frozen=True, eq=False)
class Interval:
    start: float
    stop: float

    def __post_init__(self):
        if self.start > self.stop:
            raise BackwardsError(f"{self.start} comes after {self.stop}")

    @property
    def is_empty(self):
        return self.start == self.stop

    def __contains__(self, x):
        return self.start <= x < self.stop

    def __eq__(self, that):
        if type(that) is not type(self):
            return NotImplemented
        if self.is_empty:
            return that.is_empty
        return (self.start, self.stop) == (that.start, that.stop)

    def intersection(self, that):
        start = max(self.start, that.start)
        return type(self)(start, max(start, min(self.stop, that.stop)))

    __and__ = intersection
