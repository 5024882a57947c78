from recently_used import RecentlyUsedList


def test_a_new_list_is_empty():
    assert len(RecentlyUsedList()) == 0
