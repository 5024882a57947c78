from less_by_ten import less_by_ten


def test_numbers_close_together_do_not_count():
    assert less_by_ten(1, 7, 10) is False
