"""Written one after the other, the two classes come out alike, so they share one base class."""


class Interval:
    """The numbers from start up to, but not including, stop."""

    def __init__(self, start: float, stop: float) -> None:
        if start > stop:
            raise ValueError(f"the start, {start}, must not be greater than the stop, {stop}")
        self.start = start
        self.stop = stop

    @property
    def is_empty(self) -> bool:
        return self.start == self.stop

    def __contains__(self, number: float) -> bool:
        return self.start <= number < self.stop

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        if self.is_empty and other.is_empty:
            return True
        return self.start == other.start and self.stop == other.stop

    def intersection(self, other: "Interval") -> "Interval":
        """Return a range of the same class, holding the numbers that are in both."""
        start = max(self.start, other.start)
        stop = min(self.stop, other.stop)
        if stop < start:  # The two are apart, so the result is empty.
            stop = start
        return type(self)(start, stop)

    def __repr__(self) -> str:
        """A failing test shows this."""
        return f"{type(self).__name__}({self.start}, {self.stop})"


class Range(Interval):
    """A range of integers.

    >>> Range(0, 10).intersection(Range(5, 15))
    Range(5, 10)
    """


class FloatRange(Interval):
    """A range of floats.

    >>> 0.25 in FloatRange(0.0, 1.0)
    True
    """
