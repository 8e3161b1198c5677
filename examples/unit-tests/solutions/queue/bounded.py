from collections import deque


class BoundedQueue:
    def __init__(self, limit):
        self.limit = limit
        self.items = deque()

    def put(self, item):
        if len(self.items) >= self.limit:
            raise OverflowError("The queue is full.")
        self.items.append(item)

    def take(self):
        return self.items.popleft()

    def __len__(self):
        return len(self.items)
