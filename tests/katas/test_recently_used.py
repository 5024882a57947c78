from collections.abc import Sequence

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.recently_used import RecentlyUsedList


@given(st.none() | st.integers(1, 5), st.lists(st.sampled_from("abcdefg")), st.slices(7))
def test_behaves_like_a_plain_list_kept_in_order(capacity, items, part):
    recent, model = RecentlyUsedList(capacity), []
    for item in items:
        recent.add(item)
        model = [item, *(other for other in model if other != item)][:capacity]
    assert list(recent) == model
    assert list(reversed(recent)) == model[::-1]
    assert [recent[index] for index in range(-len(model), len(model))] == model + model
    assert recent[part] == model[part]
    assert ("a" in recent) == ("a" in model)


def test_it_is_a_read_only_sequence():
    recent = RecentlyUsedList()
    recent.add("a")
    assert isinstance(recent, Sequence)
    assert [] not in recent
    with pytest.raises(TypeError):
        recent[0] = "b"


@pytest.mark.parametrize("index", [1, -2])
def test_a_bad_index_is_refused(index):
    recent = RecentlyUsedList()
    recent.add("a")
    with pytest.raises(IndexError, match=str(index)):
        recent[index]


@pytest.mark.parametrize(("item", "error"), [("", ValueError), (None, TypeError), (1, TypeError)])
def test_a_refused_item_changes_nothing(item, error):
    recent = RecentlyUsedList(1)
    recent.add("a")
    with pytest.raises(error):
        recent.add(item)
    assert list(recent) == ["a"]


@pytest.mark.parametrize(("capacity", "error"), [(0, ValueError), (1.5, TypeError)])
def test_a_bad_capacity_is_refused(capacity, error):
    with pytest.raises(error, match="capacity"):
        RecentlyUsedList(capacity)
