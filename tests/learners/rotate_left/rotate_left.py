from collections import deque


def rotate_left(items, places=1):
    queue = deque(items)
    queue.rotate(-places)
    return list(queue)
