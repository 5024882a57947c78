from collections import deque


class RecentlyUsedList:
    def __init__(self, capacity=None):
        if not (capacity is None or capacity >= 1):
            raise ValueError("too small")
        self.queue = deque(maxlen=capacity)

    def add(self, item):
        if item == "":
            raise ValueError("blank")
        if self.queue.count(item) > 0:
            self.queue.remove(item)
        self.queue.appendleft(item)

    def __len__(self):
        return len(self.queue)

    def __getitem__(self, index):
        return self.queue[index]
