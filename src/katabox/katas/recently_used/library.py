"""Each item is stamped with the time of its last use.

The stamps are always in order, so an item's place is found by bisection instead of by a search.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import overload


class RecentlyUsedList(Sequence[str]):
    """Distinct strings, the most recently added first.

    >>> recent = RecentlyUsedList(capacity=2)
    >>> for item in "abac":
    ...     recent.add(item)
    >>> list(recent)
    ['c', 'a']
    """

    def __init__(self, capacity: int | None = None) -> None:
        if not isinstance(capacity, int | None):
            raise TypeError(f"a capacity of {capacity!r} is not an integer")
        if capacity is not None and capacity < 1:
            raise ValueError(f"a capacity of {capacity} is too small: it must be at least 1")
        self._capacity = capacity
        self._clock = 0
        self._stamps: list[int] = []  # Oldest first.
        self._item_at: dict[int, str] = {}
        self._stamp_of: dict[str, int] = {}

    def add(self, item: str) -> None:
        """Put the item first, moving it if it is present and dropping the oldest if need be."""
        if not isinstance(item, str):
            raise TypeError(f"{item!r} is not a string")
        if not item:
            raise ValueError("'' cannot be added: an item must not be empty")
        if item in self:
            self._forget(self._stamp_of[item])
        elif len(self) == self._capacity:
            self._forget(self._stamps[0])
        self._clock += 1
        self._stamps.append(self._clock)
        self._item_at[self._clock] = item
        self._stamp_of[item] = self._clock

    def _forget(self, stamp: int) -> None:
        del self._stamps[bisect_left(self._stamps, stamp)]
        del self._stamp_of[self._item_at.pop(stamp)]

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no index {index} in a list of length {len(self)}")
        return self._item_at[self._stamps[-1 - index]]

    def __len__(self) -> int:
        return len(self._stamps)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str) and item in self._stamp_of

    def __iter__(self) -> Iterator[str]:
        return iter(self[:])

    def __repr__(self) -> str:
        return f"<RecentlyUsedList {list(self)}>"
