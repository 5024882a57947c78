from bowling import score


def test_ordinary_frames_score_their_pins():
    assert score([9, 0] * 10) == 90
