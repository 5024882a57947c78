import in_order


class TestStrict:
    def test_rising(self):
        assert in_order.in_order(1, 2, 3)
        assert in_order.in_order(1, 5, 20)

    def test_falling(self):
        assert not in_order.in_order(1, 2, 1)
        assert not in_order.in_order(2, 1, 3)

    def test_ties(self):
        assert not in_order.in_order(1, 1, 2)
        assert not in_order.in_order(1, 2, 2)


class TestSkippingTheFirst:
    def test_rising(self):
        assert in_order.in_order(1, 2, 3, skip_first=True)
        assert in_order.in_order(9, 2, 3, skip_first=True)

    def test_falling(self):
        assert not in_order.in_order(1, 5, 3, skip_first=True)

    def test_ties(self):
        assert not in_order.in_order(1, 2, 2, skip_first=True)


def test_rising_helper():
    assert in_order.rising(1, 2, 3, 4)
    assert not in_order.rising(2, 2)
