class RecentlyUsedList:
    """Distinct strings, the most recently added first.

    >>> recent = RecentlyUsedList(capacity=2)
    >>> for item in ["a", "b", "a", "c"]:
    ...     recent.add(item)
    >>> list(recent)
    ['c', 'a']
    """

    def __init__(self, capacity: int | None = None) -> None:
        if capacity is not None and capacity < 1:
            raise ValueError(f"a capacity of {capacity} is too small: it must be at least 1")
        self._capacity = capacity
        self._items: list[str] = []  # Made here, so that each object has a list of its own.

    def add(self, item: str) -> None:
        """Put the item at the front, and drop the oldest if there are then too many."""
        if item == "":
            raise ValueError("'' cannot be added: an item must not be empty")
        if item in self._items:
            self._items.remove(item)
        self._items.insert(0, item)
        if self._capacity is not None and len(self._items) > self._capacity:
            self._items.pop()

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> str:
        return self._items[index]  # Past the end, the list raises IndexError for us.
