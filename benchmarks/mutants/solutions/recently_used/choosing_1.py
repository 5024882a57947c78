class RecentlyUsedList:
    def __init__(self, capacity=None):
        if capacity is not None and capacity <= 0:
            raise ValueError("capacity")
        self.capacity = capacity
        self.items = []

    def add(self, item):
        if len(item) == 0:
            raise ValueError("empty")
        if item in self.items:
            self.items.remove(item)
        elif self.capacity is not None and len(self.items) >= self.capacity:
            del self.items[0]
        self.items.append(item)

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        if index < 0 or index >= len(self.items):
            raise IndexError(index)
        return self.items[len(self.items) - 1 - index]
