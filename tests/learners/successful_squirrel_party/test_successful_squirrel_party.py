import unittest

from successful_squirrel_party import successful_squirrel_party as party


class PartyTest(unittest.TestCase):
    def test_weekday_is_the_default(self):
        self.assertFalse(party(61))

    def test_weekday(self):
        for acorns, expected in [(39, False), (40, True), (60, True), (61, False)]:
            with self.subTest(acorns=acorns):
                self.assertEqual(party(acorns, weekend=False), expected)

    def test_weekend(self):
        for acorns, expected in [(39, False), (40, True), (61, True), (500, True)]:
            with self.subTest(acorns=acorns):
                self.assertEqual(party(acorns=acorns, weekend=True), expected)


if __name__ == "__main__":
    unittest.main()
