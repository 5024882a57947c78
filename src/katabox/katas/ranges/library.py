"""Ranges as immutable, hashable values that check their ends and can be asked about anything."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

End = TypeVar("End", bound=float)
Same = TypeVar("Same", bound="HalfOpenRange[Any]")


@dataclass(frozen=True, eq=False)
class HalfOpenRange(Generic[End]):
    """The numbers from start up to, but not including, stop."""

    start: End
    stop: End
    END_TYPES: ClassVar[tuple[type, ...]]

    def __post_init__(self) -> None:
        for end in (self.start, self.stop):
            if isinstance(end, bool) or not isinstance(end, self.END_TYPES):
                allowed = " or ".join(kind.__name__ for kind in self.END_TYPES)
                raise TypeError(f"{end!r} cannot end a {type(self).__name__}: it takes {allowed}")
        if not self.start <= self.stop:  # Written this way round, it also refuses NaN.
            raise ValueError(f"{self} needs two numbers, the start at or before the stop")

    @property
    def is_empty(self) -> bool:
        return self.start == self.stop

    def intersection(self: Same, other: Same) -> Same:
        """Return the numbers that are in both ranges."""
        if type(other) is not type(self):
            raise TypeError(f"cannot intersect {self!r} with {other!r}: their classes differ")
        start = self.start if self.start > other.start else other.start
        stop = self.stop if self.stop < other.stop else other.stop
        return type(self)(start, stop if start < stop else start)

    def __and__(self: Same, other: Same) -> Same:
        return self.intersection(other)

    def __contains__(self, number: Any) -> bool:
        try:
            return bool(self.start <= number < self.stop)
        except (TypeError, ArithmeticError):  # Not a number, or a Decimal NaN.
            return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[End, ...]:
        return () if self.is_empty else (self.start, self.stop)

    def __str__(self) -> str:
        return f"[{self.start}, {self.stop})"


@dataclass(frozen=True, eq=False)
class Range(HalfOpenRange[int]):
    """A range of integers.

    >>> Range(0, 10) & Range(5, 15)
    Range(start=5, stop=10)
    """

    END_TYPES = (int,)

    def __contains__(self, number: Any) -> bool:
        return super().__contains__(number) and number == int(number)


@dataclass(frozen=True, eq=False)
class FloatRange(HalfOpenRange[float]):
    """A range of floating-point numbers.

    >>> 0.5 in FloatRange(0.0, 1.0)
    True
    """

    END_TYPES = (float, int)
