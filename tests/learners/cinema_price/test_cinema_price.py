import pytest
from program import run


def test_small_children_go_free():
    assert run("0") == "Free"
    assert run("4") == "Free"


@pytest.mark.parametrize(("age", "price"), [(5, 6), (17, 6), (18, 10), (64, 10), (65, 7), (90, 7)])
def test_everyone_else_pays(age, price):
    assert run(age) == f"Price: {price}"
