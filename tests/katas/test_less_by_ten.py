from itertools import permutations

import pytest

from katabox.katas.less_by_ten import less_by_ten


@pytest.mark.parametrize(
    ("numbers", "answer"),
    [((1, 7, 11), True), ((3, 3, 30), True), ((-10, 2, 2), True), ((1, 7, 10), False)],
)
def test_a_gap_of_ten_or_more_counts_in_any_order(numbers, answer):
    for order in permutations(numbers):
        assert less_by_ten(*order) is answer
