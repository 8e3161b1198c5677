class BoundedQueue:
    def __init__(self, limit):
        self.items = []

    def put(self, item):
        self.items.append(item)

    def take(self):
        return self.items.pop(0)

    def __len__(self):
        return len(self.items)
