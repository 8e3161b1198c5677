import unittest

from bounded import BoundedQueue


class HiddenTest(unittest.TestCase):
    def setUp(self):
        self.queue = BoundedQueue(1)

    def test_full_queue_refuses_an_item(self):
        self.queue.put(1)
        with self.assertRaises(OverflowError):
            self.queue.put(2)

    def test_empty_queue_has_nothing_to_take(self):
        with self.assertRaises(IndexError):
            self.queue.take()

    def test_taking_makes_room(self):
        self.queue.put(1)
        self.queue.take()
        self.queue.put(2)
        self.assertEqual(len(self.queue), 1)
