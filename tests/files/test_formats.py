from pathlib import Path

import pytest

from katabox.errors import InputError
from katabox.files.formats import parse_json, parse_toml


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 1000 + "]" * 1000,
        "a = " + "{a = " * 1000 + "1" + "}" * 1000,
        "title" + ".a" * 900 + " = 1",
        "[" + "a." * 900 + "a]",
    ],
    ids=["arrays", "tables", "dotted keys", "headings"],
)
def test_deep_toml_is_refused_with_its_cause(text):
    with pytest.raises(InputError, match=r"pack\.toml is not valid TOML: it is nested"):
        parse_toml(text, Path("pack.toml"))


@pytest.mark.parametrize("depth", [500, 100_000])
def test_deep_json_is_refused_with_its_cause(depth):
    with pytest.raises(InputError, match="nested more than 100"):
        parse_json("[" * depth + "]" * depth)


@pytest.mark.parametrize("content", [b"", b"{", b"\xff"])
def test_damaged_json_is_an_input_error(content):
    with pytest.raises(InputError, match="not valid JSON"):
        parse_json(content)


def test_ordinary_nesting_is_read():
    assert (
        parse_toml("a.b = [[1]]", Path())
        == parse_json('{"a": {"b": [[1]]}}')
        == {"a": {"b": [[1]]}}
    )
