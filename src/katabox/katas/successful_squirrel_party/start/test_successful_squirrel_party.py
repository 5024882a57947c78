from successful_squirrel_party import successful_squirrel_party


def test_fifty_nuts_make_a_good_weekday_party():
    assert successful_squirrel_party(50, False) is True
