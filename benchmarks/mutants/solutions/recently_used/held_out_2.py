class RecentlyUsedList:
    def __init__(self, capacity=None):
        self.limited = capacity is not None
        if self.limited and capacity < 1:
            raise ValueError("too small")
        self.capacity = capacity
        self.seen = {}
        self.size = 0

    def add(self, item):
        if len(item) < 1:
            raise ValueError("blank")
        if item in self.seen:
            del self.seen[item]
        else:
            self.size += 1
        self.seen[item] = None
        if self.limited and self.size == self.capacity + 1:
            del self.seen[next(iter(self.seen))]
            self.size -= 1

    def __len__(self):
        return self.size

    def __getitem__(self, index):
        if index > self.size - 1:
            raise IndexError("past the end")
        return list(self.seen)[-(index + 1)]
