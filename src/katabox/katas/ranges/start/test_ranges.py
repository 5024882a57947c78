from ranges import Range


def test_a_range_holds_its_start():
    assert 0 in Range(0, 10)
