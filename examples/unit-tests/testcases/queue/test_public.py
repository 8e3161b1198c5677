import unittest

from bounded import BoundedQueue


class PublicTest(unittest.TestCase):
    def test_oldest_item_comes_first(self):
        queue = BoundedQueue(2)
        queue.put("a")
        queue.put("b")
        self.assertEqual(queue.take(), "a")

    def test_new_queue_is_empty(self):
        self.assertEqual(len(BoundedQueue(2)), 0)
