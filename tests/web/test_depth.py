"""Source that would overflow the browser's stack is told from source that is only long."""

import ast

import pytest

from katabox.errors import MachineError
from katabox.web.depth import guard_the_parser, too_deep_at

ELIF = "elif x == 1:\n    pass\n"
HALF = "1 + " * 250 + "1"


@pytest.mark.parametrize(
    "source",
    [
        "x = " + "1 + " * 600 + "1",
        "x = " + "not " * 600 + "1",
        "x = y" + ".z()" * 300,
        "x = " + "1 if y else " * 600 + "1",
        "x = " + "lambda a, b: " * 600 + "1",
        f"x = ({HALF}, 2) + {HALF}",
        f"x = {HALF} + ({HALF})",
        "if x:\n    pass\n" + ELIF * 600,
        ("if x:\n    pass\n" + ELIF * 600).replace("\n", "\r").encode("utf-8-sig"),
        "if x:\n    pass\n" + ELIF * 250 + f"else:\n    x = {HALF}\n",
    ],
    ids=range(10),
)
def test_a_deep_tree_is_found(source):
    assert too_deep_at(source)


@pytest.mark.parametrize(
    "source",
    [
        "x = [" + "(-1, f(2) + 3), " * 600 + "]",
        "x = {" + "1: 'a + b', " * 600 + "}",
        "assert f(1) == 1 + 1\n" * 600,
        ("if x:\n    pass\n" + ELIF * 300) * 3,
        "x = (" + "1, " * 600,
        b"\xff" * 600,
    ],
    ids=range(6),
)
def test_long_or_broken_source_is_left_to_the_parser(source):
    assert too_deep_at(source) is None


def test_the_guard_gives_no_verdict_and_names_the_line(monkeypatch):
    monkeypatch.setattr(ast, "parse", ast.parse)
    guard_the_parser()
    assert isinstance(ast.parse("1 + 1", mode="eval"), ast.Expression)
    with pytest.raises(MachineError, match="line 2"):
        ast.parse("x = 1\ny = " + "-" * 600 + "1")
