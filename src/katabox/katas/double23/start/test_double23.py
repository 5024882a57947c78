from double23 import double23


def test_two_twos_count():
    assert double23([2, 2]) is True
