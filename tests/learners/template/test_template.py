import pytest
from template import MissingValueError, evaluate


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("{$a} and {$a}", {"a": "x"}, "x and x"),
        ("{$a}{$A}{$_b2}", {"a": 0, "A": None, "_b2": ""}, "0None"),
        ("{$a}", {"a": "x", "unused": "y"}, "x"),
        ("{$a}", {"a": r"\1 $$"}, r"\1 $$"),
        ("{$a} {$b}", {"a": "{$b}", "b": "{$a}"}, "{$b} {$a}"),
        ("{ $ {$} {$1} {a} ${{$a}}", {"a": "x"}, "{ $ {$} {$1} {a} ${x}"),
        ("{$a b} {$ {$a} {$a", {"a": "x"}, "{$a b} {$ x {$a"),
        ("", {}, ""),
        ("{$a} {", {"a": "x"}, "x {"),
    ],
)
def test_evaluate(text, values, expected):
    before = dict(values)
    assert evaluate(text=text, values=values) == expected
    assert values == before


def test_missing_value():
    with pytest.raises(MissingValueError, match=r"^please supply city$") as excinfo:
        evaluate("{$city}", {})
    assert excinfo.value.name == "city"


def test_the_error_lists_the_known_names():
    with pytest.raises(MissingValueError) as excinfo:
        evaluate("{$city}", {"town": "Rye"})
    assert excinfo.value.known == ["town"]


def test_the_error_is_a_key_error():
    with pytest.raises(KeyError):
        evaluate("{$city}", {})
