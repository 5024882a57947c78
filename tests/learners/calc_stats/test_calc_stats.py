import statistics

import pytest
from calc_stats import NoDataError, Summary, calc_stats, extremes


def test_whole_summary():
    assert calc_stats(values=[3, 1, 2]) == Summary(count=3, total=6, minimum=1, maximum=3)


def test_one_value_unpacks():
    count, total, low, high = calc_stats([7])
    assert (count, total, low, high) == (1, 7, 7, 7)


@pytest.mark.parametrize(
    "values", [[0, 5], [0, -5], [-3, -1, -2], [4, 2, 2, 3], [2, 2, 3], [10**9]]
)
def test_agrees_with_the_built_ins(values):
    stats = calc_stats(values)
    assert (stats.minimum, stats.maximum) == extremes(values) == (min(values), max(values))
    assert stats.count == len(values)
    assert stats.average == pytest.approx(statistics.mean(values))


def test_list_is_unchanged():
    values = [3, 1, 2]
    calc_stats(values)
    assert values == [3, 1, 2]


def test_no_data():
    with pytest.raises(NoDataError) as excinfo:
        calc_stats([])
    assert str(excinfo.value) == "nothing to summarise"
