import unittest

import double23


class Double23Test(unittest.TestCase):
    def test_doubles(self):
        self.assertTrue(double23.double23([2, 2]))
        self.assertTrue(double23.double23(nums=[3, 3]))

    def test_everything_else(self):
        for nums in ([], [2], [3], [2, 3], [3, 2], [4, 4], [1, 1], [1, 3], [2, 5]):
            self.assertFalse(double23.double23(nums))

    def test_list_is_unchanged(self):
        nums = [3, 2]
        double23.double23(nums)
        self.assertListEqual(nums, [3, 2])

    def test_too_many(self):
        with self.assertRaisesRegex(AssertionError, "too many"):
            double23.double23([2, 2, 5])
