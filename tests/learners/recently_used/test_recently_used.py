import unittest

from recently_used import BlankItemError, RecentlyUsedList


class RecentlyUsedTest(unittest.TestCase):
    def setUp(self):
        self.recent = RecentlyUsedList(limit=3)
        for name in "abc":
            self.recent.add(name=name)

    def test_newest_first(self):
        self.assertEqual(self.recent[0], "c")
        self.assertEqual(list(self.recent), ["c", "b", "a"])

    def test_duplicate_moves_to_the_front(self):
        self.recent.add("b")
        self.assertEqual(list(self.recent), ["b", "c", "a"])
        self.recent.add("a")
        self.assertEqual(list(self.recent), ["a", "b", "c"])
        self.assertEqual(len(self.recent), 3)

    def test_no_limit(self):
        recent = RecentlyUsedList()
        for name in "abcdefghijkl":
            recent.add(name)
        self.assertEqual(len(recent), 12)

    def test_oldest_drops_out(self):
        self.recent.add("C")
        self.assertEqual(list(self.recent), ["C", "c", "b"])
        self.assertFalse(self.recent.is_overfull())

    def test_lists_share_nothing(self):
        self.assertEqual(len(RecentlyUsedList()), 0)

    def test_remembers_its_limit(self):
        self.assertEqual(self.recent.limit, 3)

    def test_past_the_end(self):
        with self.assertRaisesRegex(IndexError, "no item at 3"):
            self.recent[3]

    def test_blank_name(self):
        self.assertRaises(BlankItemError, self.recent.add, "")
        self.assertEqual(len(self.recent), 3)

    def test_bad_limit(self):
        with self.assertRaises(ValueError) as caught:
            RecentlyUsedList(0)
        self.assertIn("must be positive", str(caught.exception))

    def test_smallest_limit(self):
        self.assertEqual(len(RecentlyUsedList(1)), 0)
        self.assertRaises(ValueError, RecentlyUsedList, -1)
