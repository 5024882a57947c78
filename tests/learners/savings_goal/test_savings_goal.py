from program import run


def test_many_weeks():
    assert run("20", "1", "0", "18", "4").splitlines() == ["Weeks: 4", "Left over: 3"]


def test_exactly_the_goal():
    assert run("10", "4", "6") == "Weeks: 2\nLeft over: 0"


def test_nothing_to_save_for():
    assert run("0") == "Weeks: 0\nLeft over: 0"
