import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.katas.template import MissingValueError, evaluate

VARIABLES = {"name": "Cenk", "firstName": "Cenk", "lastName": "Civici", "price": 5, "é_1": None}


@pytest.mark.parametrize(
    ("template", "result"),
    [
        ("Hello {$name}", "Hello Cenk"),
        ("Hello {$firstName} {$lastName}", "Hello Cenk Civici"),
        ("Hello {$firstName} ${lastName}", "Hello Cenk Civici"),
        ("Hello ${{$name}}", "Hello ${Cenk}"),
        ("Hello ${$name}}", "Hello ${Cenk}"),
        ("Cost: ${$price}", "Cost: $5"),
        ('{"cost": ${$price}}', '{"cost": ${5}'),
        ("{$é_1}{$é_1}", "NoneNone"),
    ],
)
def test_placeholders_in_both_spellings(template, result):
    assert evaluate(template, VARIABLES) == result


@pytest.mark.parametrize("text", ["", "{name}", "$name", "{$1a}", "{$ name}", "{$name", "${}"])
def test_other_text_is_literal(text):
    assert evaluate(text, VARIABLES) == text


@given(st.text("{}$b\\1"))
def test_a_value_goes_in_exactly_as_it_is(value):
    assert evaluate("{$a} {$b}", {"a": value, "b": "x"}) == f"{value} x"


def test_a_missing_variable_is_named():
    with pytest.raises(LookupError, match="city") as caught:
        evaluate("{$name} of {$city}", VARIABLES)
    assert isinstance(caught.value, MissingValueError)
    assert pickle.loads(pickle.dumps(caught.value)).name == "city"
