from program import run


def test_one_good_week_is_enough():
    assert run("5", "20") == "Weeks: 1\nLeft over: 15"
