from bowling import score


def test_a_game_of_misses_scores_nothing():
    assert score([0] * 20) == 0
