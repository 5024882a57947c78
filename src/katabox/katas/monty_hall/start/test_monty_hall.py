from monty_hall import wins


def test_staying_with_the_car_wins():
    assert wins(1, 1, 2, False) is True
