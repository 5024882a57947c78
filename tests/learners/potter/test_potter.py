import random
from decimal import Decimal

import potter


class TestPrice:
    def test_empty(self):
        assert potter.price([]) == 0

    def test_single_sets(self):
        for size in range(1, 6):
            books = list(range(1, size + 1))
            assert potter.price(books=books) * 100 == potter.set_cents(size)

    def test_only_the_set_is_discounted(self):
        assert potter.price([1, 1, 2]) == Decimal("23.20")

    def test_two_fours_beat_five_and_three(self):
        assert potter.price([1, 1, 2, 2, 3, 3, 4, 5]) == Decimal("51.2")
        assert potter.price([1, 1, 2, 2, 3, 3, 4, 5] * 2) == Decimal("102.4")

    def test_another_set_beside_the_two_fours(self):
        assert potter.price([1, 2, 3] * 3 + [4, 5]) == Decimal("72.8")
        assert potter.price([1, 2, 3] * 3 + [4, 4, 5]) == Decimal("76.8")

    def test_order_does_not_matter(self):
        random.seed(3)
        books = [1, 2, 3] * 3 + [4, 5] * 2
        random.shuffle(books)
        before = books[:]
        assert potter.price(books) == Decimal("81.20")
        assert books == before
