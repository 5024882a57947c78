import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from katabox.katas.number_names import spell
from tests.outside import exercism_cases


@pytest.mark.parametrize(
    ("number", "name"),
    [
        (0, "zero"),
        (99, "ninety nine"),
        (310, "three hundred and ten"),
        (1001, "one thousand and one"),
        (1100, "one thousand, one hundred"),
        (1050000, "one million, fifty thousand"),
        (512607, "five hundred and twelve thousand, six hundred and seven"),
        (-40, "minus forty"),
        (10**54, "one septendecillion"),
        (999 * 10**63, "nine hundred and ninety nine vigintillion"),
    ],
)
def test_known_names(number, name):
    assert spell(number) == name


def test_every_small_number_agrees_with_num2words():
    for number in range(2200):
        assert spell(number) == num2words(number).replace("-", " ")


@given(st.lists(st.sampled_from([0, 1, 99, 100]) | st.integers(0, 999), max_size=22), st.booleans())
def test_large_numbers_agree_with_num2words(groups, negative):
    number = sum(group * 1000**place for place, group in enumerate(groups)) * (-1) ** negative
    theirs = num2words(number).replace("-", " ").replace("septdecillion", "septendecillion")
    assert spell(number) == theirs


def test_agrees_with_exercism():
    cases = [case for case in exercism_cases("say") if isinstance(case["expected"], str)]
    assert cases
    for case in cases:
        ours = spell(case["input"]["number"]).replace(",", "").replace(" and ", " ")
        assert ours == case["expected"].replace("-", " ")


@pytest.mark.parametrize("power", [66, 5000])
@pytest.mark.parametrize("sign", [1, -1])
def test_names_end_at_vigintillion(power, sign):
    with pytest.raises(ValueError, match="too large"):
        spell(sign * 10**power)


@pytest.mark.parametrize("value", [1.0, True, "1"])
def test_only_integers_have_names(value):
    with pytest.raises(TypeError):
        spell(value)
