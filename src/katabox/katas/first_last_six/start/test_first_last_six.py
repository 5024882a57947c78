from first_last_six import first_last_six


def test_a_six_at_the_end_counts():
    assert first_last_six([1, 2, 6]) is True
