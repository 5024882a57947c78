class RecentlyUsedList:
    def __init__(self, capacity=None):
        if capacity is None:
            self.room = float("inf")
        elif capacity < 1:
            raise ValueError("capacity")
        else:
            self.room = capacity
        self.names = ()

    def add(self, item):
        if not item:
            raise ValueError("empty")
        kept = [item]
        for name in self.names:
            if name != item and len(kept) < self.room:
                kept.append(name)
        self.names = tuple(kept)

    def __len__(self):
        return len(self.names)

    def __getitem__(self, index):
        return self.names[index]
