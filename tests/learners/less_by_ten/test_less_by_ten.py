from itertools import permutations

import pytest
from less_by_ten import less_by_ten


@pytest.mark.parametrize("trio", [(1, 7, 11), (3, 3, 30), (-5, 0, 5)])
def test_wide_gap_in_any_order(trio):
    assert all(less_by_ten(*order) for order in permutations(trio))


@pytest.mark.parametrize("trio", [(1, 7, 10), (4, 4, 4), (-20, -15, -11)])
def test_narrow_gap_in_any_order(trio):
    assert not any(less_by_ten(*order) for order in permutations(trio))
