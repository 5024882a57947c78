import pytest

from katabox.authoring.examples import doctests_in, typed_example
from katabox.authoring.harvest import Harvester
from katabox.errors import InputError

UNITTEST = """\
import unittest
import shop
from shop import Cart, total as t

PRICES = [1, 2]

class ShopTest(unittest.TestCase):
    def setUp(self):
        self.cart = Cart()

    def test_total(self):
        expected = 3
        self.assertEqual(expected, t(PRICES))

    def test_any_order(self):
        self.assertCountEqual(shop.total([2]), [2])

    def test_empty_cart(self):
        with self.assertRaises(IndexError) as caught:
            self.cart.pop()
        self.assertEqual(caught.exception.args[0], "empty")

    @unittest.skip("later")
    def test_skipped(self):
        self.assertEqual(t([9]), 9)
"""
PYTEST = """\
import pytest
from shop import *

@pytest.fixture
def cart():
    return Cart()

@pytest.mark.parametrize("prices, answer", [([], 0), pytest.param([4], 4, id="one")])
def test_rows(prices, answer):
    assert total(prices) == answer

def test_loop():
    for price, answer in {5: 5}.items():
        result = total([price])
        assert result == pytest.approx(answer)

def test_fixture(cart):
    cart.add(1)
    assert len(cart) == 1
"""


def read(source):
    found = Harvester(source, "test_shop.py", "shop", ["Cart", "total"]).examples()
    return [(each.case, each.is_exact) for each in found]


def test_unittest_tests_become_what_they_ask():
    assert read(UNITTEST) == [
        ("total([1, 2])", True),
        ("sorted(total([2]), key=repr)", True),
        ("cart = Cart()\ncart.pop()", True),
    ]


def test_so_do_pytest_rows_loops_and_fixtures():
    assert read(PYTEST) == [
        ("total([])", True),
        ("total([4])", True),
        ("total([5])", False),
        ("cart = Cart()\ncart.add(1)\nlen(cart)", True),
    ]


def test_doctests_are_one_case_only_where_one_sets_the_scene():
    apart = doctests_in(">>> from a import f\n>>> f(1)\n2\n>>> f(2)\n3\n", "a.py", "a")
    assert [(each.case, each.claims) for each in apart] == [("f(1)", ("2\n",)), ("f(2)", ("3\n",))]
    (together,) = doctests_in(">>> s = S()\n>>> s.size()\n0\n", "a.py", "a")
    assert together.case == "s = S()\ns.size()"


def test_a_typed_example_may_have_its_answer_and_the_solutions_constants():
    solution = "DAYS = [1, 2]\ndef f(days): ..."
    assert typed_example("f(DAYS) == 3", solution)[::3] == ("f([1, 2])", ("3",), 0)
    with pytest.raises(InputError, match="is not a call of the solution, which defines f"):
        typed_example("g(1", solution)
