"""Slips whose first explanation would be a false one, and files that are not Python at all."""

import json

import pytest

from katabox.feedback.report import SlipKind
from katabox.feedback.slips.wrong_types import mismatch
from tests.checking import TICKET, checked, lesson
from tests.feedback.helpers import file_of_tests, hints_for, seen

RECENT = """\
class RecentlyUsedList:
    def __init__(self, capacity=None):
        if capacity is not None and capacity < 1:
            raise ValueError
        self.capacity = capacity
        self.items = []

    def add(self, item):
        if not item:
            raise ValueError
        self.items = [item] + [other for other in self.items if other != item]
        if self.capacity is not None and len(self.items) > self.capacity:
            self.items.pop()

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]
"""
IMPORTS = "import pytest, unittest\nfrom recently_used import RecentlyUsedList\n"


def slip_in(*edits):
    code = RECENT
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return checked("recently_used", code).code.problems[0].slip


@pytest.mark.parametrize("old", ["self.items = []", "self.items"])
def test_a_variable_of_init_is_not_the_objects(old):
    slip = slip_in((old, old.removeprefix("self.")))
    assert (slip.place.line, slip.mended) == (6, "self.items = []")


def test_a_parameter_of_init_must_be_kept():
    slip = slip_in(("self.capacity = capacity", "pass"), ("self.capacity", "capacity"))
    assert "`self.capacity = capacity`" in slip.fix


@pytest.mark.parametrize("new", ["return ValueError", "return ValueError('no')", "ValueError('a')"])
@pytest.mark.parametrize(("after", "line"), [("< 1:", 4), ("not item:", 10)])
def test_an_error_that_is_not_raised(after, line, new):
    slip = slip_in((f"{after}\n            raise ValueError", f"{after}\n            {new}"))
    assert slip.place.line == line
    assert slip.mended.startswith("raise ValueError")


def test_a_default_of_none_is_not_put_down_to_sort():
    slip = slip_in(("self.capacity is not None and ", ""))
    assert "`self.capacity is not None`" in slip.fix
    assert "sort" not in slip.text


def test_a_parameter_that_needs_a_default():
    report = checked("recently_used", RECENT.replace("capacity=None", "capacity"))
    for problem in (report.code.problems[0], report.tests.problems[0]):
        assert problem.slip.place == ("recently_used.py", 2)
        assert "`capacity=None`" in problem.slip.fix


def test_an_assert_in_the_code_is_called_false():
    slip = slip_in(("return self.items[index]", "assert index < 0"))
    assert "`assert` is false" in slip.cause


@pytest.mark.parametrize(
    ("base", "written", "right"),
    [("unittest.TestCase", "setup", "setUp"), ("", "setUp", "setup_method")],
)
def test_a_set_up_method_that_never_runs(base, written, right):
    tests = (
        f"{IMPORTS}class TestIt({base}):\n    def {written}(self):\n"
        "        self.recent = RecentlyUsedList()\n"
        "    def test_empty(self):\n        assert len(self.recent) == 0\n"
    )
    slip = checked("recently_used", RECENT, tests).tests.problems[0].slip
    assert (slip.place.line, slip.fix) == (4, f"Rename it to `{right}`.")


@pytest.mark.parametrize(
    ("block", "is_dead"),
    [
        ("RecentlyUsedList(-1); RecentlyUsedList(0)", True),
        ("RecentlyUsedList().add(''); RecentlyUsedList(0)", True),
        ("recent[0]; recent[1]", True),
        ("recent.add(''); assert len(recent) == 0", True),
        ("\n        for size in (0, -1): RecentlyUsedList(size)", True),
        ("recent.add('a'); recent.add('')", False),
        ("assert recent[0] == 1", False),
        ("other = RecentlyUsedList(); other.add('')", False),
    ],
)
def test_lines_after_the_expected_error(block, is_dead):
    tests = (
        f"{IMPORTS}def test_it():\n    recent = RecentlyUsedList()\n"
        f"    with pytest.raises((ValueError, IndexError)): {block}\n"
    )
    kinds = [slip.kind for slip in checked("recently_used", RECENT, tests).slips]
    assert kinds == [SlipKind.NEVER_RUNS] * is_dead


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"Python 3.12.1 (main) on win32\n>>> {TICKET}", "Python shell"),
        (f">>> {TICKET}", "Python shell"),
        (f"In [1]: {TICKET}", "Python shell"),
        (f"```python\n{TICKET}```\n", "Markdown"),
        (f"Here is the code:\n\n```\n{TICKET}```\n", "Markdown"),
        (f"!pip install pytest\n{TICKET}", "notebook"),
        (f"%%time\n{TICKET}", "notebook"),
        (f"get_ipython().system('ls')\n{TICKET}", "notebook"),
        (f"from google.colab import drive\n{TICKET}", "notebook"),
        (json.dumps({"cells": [{"execution_count": None}], "nbformat": 4}, indent=1), "notebook"),
        ("{\\rtf1\\ansi def ticket}", "rich text"),
        ("<!DOCTYPE html>\n<html></html>", "web page"),
        (f"pip install pytest\n{TICKET}", "terminal"),
    ],
)
def test_what_is_not_python_is_named(code, words):
    assert words in checked("ticket", code).code.problems[0].slip.cause


def test_prompts_in_a_docstring_are_not_the_slip():
    code = f'"""\n>>> ticket(1, 1, 1)\n```\n"""\n{TICKET.replace("z):", "z)", 1)}'
    assert "colon" in checked("ticket", code).code.problems[0].slip.cause


@pytest.mark.parametrize(
    ("module", "words"),
    [("matplotlib_of_mine", "is not installed"), ("radnom", "`random`"), ("helper", "`helpers`")],
)
def test_a_missing_module_is_misspelt_or_not_installed(module, words):
    report = checked("ticket", f"import {module}\n{TICKET}", helpers="")
    assert words in report.code.problems[0].slip.text


@pytest.mark.parametrize(
    ("wanted", "got", "words"),
    [
        ("True", "np.True_", "`bool(...)`"),
        ("[1]", "array([1])", "`.tolist()`"),
        ("3", "np.int64(3)", "`int(...)`"),
        ("37.0", "36.99999999999999", "`pytest.approx(37.0)`"),
        ("15.2", "Decimal('15.20')", '`Decimal("15.2")`'),
    ],
)
def test_numbers_that_only_look_alike(wanted, got, words):
    assert words in mismatch(wanted, got).fix


def test_a_number_that_is_simply_wrong_is_no_slip():
    assert mismatch("37.0", "37.1") is mismatch("True", "np.False_") is None


@pytest.mark.parametrize("expected", ["pytest.approx(15.2)", "15.2"])
def test_a_decimal_against_a_float(expected):
    tests = "import pytest\nfrom potter import price\ndef test_two():\n"
    report = checked("potter", tests=f"{tests}    assert price([1, 2]) == {expected}\n")
    said = [*(problem.message for problem in report.tests.problems), *report.tests.notes]
    assert any("Decimal(" in each and "float" in each for each in said), said


def lead_of(kata_id, code=None, tests=None):
    view = seen(kata_id, code, tests)
    return " ".join([view.headline, view.detail, view.next_step])


def a_test(*lines):
    return f"{IMPORTS}def test_it():\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("self.capacity = capacity", "capacity = self.capacity", "Swap the two sides"),
        ("def add(", "def ad(", "has no `add` yet"),
        ("return self.items[index]", "return self.items[index : index + 1]", "IndexError"),
    ],
)
@pytest.mark.slow
def test_a_slip_in_a_class_is_named(old, new, words):
    assert words in slip_in((old, new)).text


def test_a_method_that_fails_is_not_tested_for_giving_none():
    code = RECENT.replace("self.items = [item] + ", "self.items = item + ")
    assert "expected='no error'" in str(seen("recently_used", code).example)
    assert "assert len(" in hints_for("recently_used", code).stages[-1].code


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["r = RecentlyUsedList", "r.add('a')", "assert r[0]"], "Write `RecentlyUsedList()`"),
        (["r.add('a')", "assert r[0]\ndef test_b():", "r = 1"], "Each test starts afresh"),
        (["assert len(RecentlyUsedList()) == _0_"], "Delete each `_`"),
        (["r = RecentlyUsedList()", "r.add('a')", "assert r[0] == '___'"], "blank `___` is still"),
        (["assert RecentlyUsedList().size() == 0"], "`len(RecentlyUsedList())`"),
        (
            [
                "r = RecentlyUsedList()",
                "with pytest.raises(ValueError):",
                "    r.add('')",
                "    RecentlyUsedList(0)",
            ],
            "never runs",
        ),
    ],
)
def test_a_slip_in_a_test_of_a_class_is_never_laid_on_the_code(lines, words):
    lead = lead_of("recently_used", RECENT.replace("self.items.pop()", "pass"), a_test(*lines))
    assert words in lead
    assert "is right" not in lead


def test_another_name_for_a_class_is_not_said_to_lack_its_brackets():
    tests = a_test("Recent = RecentlyUsedList", "r = Recent()", "r.add('a', 'b')", "assert r[0]")
    lead = lead_of("recently_used", None, tests)
    assert "add wrongly" in lead
    assert "brackets" not in lead


@pytest.mark.parametrize("answer", ["-2", "(-2, 92)", "{'minimum': -2}"])
def test_an_answer_without_the_attribute_is_mended_in_the_code(answer):
    code = lesson("calc_stats").starter.replace("raise NotImplementedError", f"return {answer}")
    view = seen("calc_stats", code)
    assert view.place.file == "calc_stats.py"
    assert "Return a `Stats(...)`" in view.headline


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("assert score(3, 4) == 7", "`score([3, 4])`"),
        ("assert score([5] * 21) == 150", "Here score([5] * 21) gives 105."),
        ("assert score([3, 4]) == 7", "The reason: there are too few balls"),
        ("with pytest.raises(ValueError): score([11] * 20)", '`raise ValueError("the reason")`'),
    ],
)
def test_a_first_go_at_bowling_is_told_what_to_write(line, words):
    code = "def score(rolls):\n    return sum(rolls)\n"
    assert words in lead_of("bowling", code, file_of_tests("bowling", line))


def test_a_forbidden_shortcut_is_named_before_more_is_built_on_it():
    code = lesson("calc_stats").starter.replace(
        "raise NotImplementedError", "return Stats(min(numbers), 0, 0, 0, 0)"
    )
    assert seen("calc_stats", code).headline == "Your code breaks a rule of this kata."


def test_a_question_that_is_printed_and_a_program_that_is_imported():
    code = lesson("cinema_price").solution.replace('age = int(input("How old are you? "))', "")
    code = f"print('Age?')\nage = int(input())\n{code}"
    assert "in the brackets of `input(...)`" in lead_of("cinema_price", code)
    assert "`from program import run`" in lead_of("cinema_price", None, "import cinema_price\n")
