from collections.abc import Sequence


class BlankItemError(ValueError):
    pass


class RecentlyUsedList(Sequence):
    def __init__(self, limit=None):
        if limit is not None and limit < 1:
            raise ValueError(f"limit must be positive, not {limit}")
        self.limit = limit
        self._seen = {}

    def add(self, name):
        if name == "":
            raise BlankItemError("blank name")
        self._seen.pop(name, None)
        self._seen[name] = True
        if self.is_overfull():
            del self._seen[next(iter(self._seen))]

    def is_overfull(self):
        return self.limit is not None and len(self) > self.limit

    def __len__(self):
        return len(self._seen)

    def __getitem__(self, position):
        if not 0 <= position < len(self):
            raise IndexError(f"no item at {position}")
        return list(self._seen)[-1 - position]
