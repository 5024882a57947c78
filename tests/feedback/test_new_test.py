import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.errors import InputError
from katabox.feedback.new_test import added, form_of
from katabox.packs import BUILT_IN
from tests.checking import checked, lesson, work_of

STEPS = "recent = RecentlyUsedList(2)\nrecent.add('a')\n"


def text_with(kata_id, inputs, expected, tests=None):
    return added(lesson(kata_id), work_of(kata_id, None, tests), inputs, expected).text


@pytest.mark.parametrize(
    ("kata_id", "inputs", "expected", "line"),
    [
        ("ticket", "12, 1, 0", "0", "assert ticket(12, 1, 0) == 0"),
        ("ticket", " ticket(12,1,0) # gap", " 0 ", "assert ticket(12, 1, 0) == 0"),
        ("elevenish", "12", "True", "assert elevenish(12) is True"),
        ("fizz_string", '"it\'s\\n"', '"it\'s\\n"', 'assert fizz_string("it\'s\\n") == "it\'s\\n"'),
        ("bowling", "[1] * 20", "20", "assert score([1] * 20) == 20"),
        ("bowling", "[]", "raises ValueError", "pytest.raises(ValueError):\n        score([])"),
        ("template", "'{$a}', {}", "MissingValueError", "pytest.raises(MissingValueError):"),
        ("recently_used", STEPS + "list(recent)", "['a']", "assert list(recent) == ['a']"),
        ("recently_used", STEPS + "recent.add('')", "ValueError", "        recent.add('')"),
    ],
)
def test_a_right_answer_makes_a_test_that_counts(kata_id, inputs, expected, line):
    text = text_with(kata_id, inputs, expected)
    assert line in text
    tests = checked(kata_id, None, text).tests
    assert (tests.own, tests.problems) == (1, [])


@pytest.mark.parametrize(
    ("kata_id", "inputs", "expected", "cause"),
    [
        ("ticket", "1, 2", "0", "takes 3 inputs, but you gave 2"),
        ("ticket", "1 2 3", "0", "commas"),
        ("ticket", "1, 2, 3)\nprint(1", "0", "only the inputs"),
        ("ticket", "1, 2, 3", "", "Type the right answer"),
        ("ticket", "1, 2, 3", "0\nimport os", "one value"),
        ("ticket", "1, 2, 3", "ticket(1, 2, 3)", "Write the answer itself"),
        ("ticket", "1, 2, 3", "___", "`___`"),
        ("elevenish", "12", "true", "Did you mean `True`"),
        ("fizz_string", "fig", "'Fizz'", "in quotes: `'fig'`"),
        ("fizz_string", "\u201cfig\u201d", "'Fizz'", "curly quotes"),
        ("bowling", "[]", "ValueErorr", "Did you mean `ValueError`"),
        ("bowling", "[]", "ValuError", "Did you mean `ValueError`"),
        ("recently_used", "len([])", "0", "must use `RecentlyUsedList`"),
        ("recently_used", "recent = RecentlyUsedList()", "0", "last line"),
        ("recently_used", "", "0", "must use"),
    ],
)
def test_bad_input_is_named(kata_id, inputs, expected, cause):
    with pytest.raises(InputError) as refusal:
        text_with(kata_id, inputs, expected)
    assert cause in str(refusal.value)


def test_it_fits_the_file_and_hides_no_test():
    tests = "import bowling\r\n\r\ndef test_a():\r\n    assert bowling.score([1] * 20) == 20"
    for _ in range(2):
        new = added(lesson("bowling"), {"test_bowling.py": tests.encode()}, "[]", "ValueError")
        tests = new.text
    assert tests.startswith("import bowling\nimport pytest\n\ndef test_a")
    assert tests.splitlines()[new.line - 1].endswith("_2():")
    verdict = checked("bowling", None, tests).tests
    assert (verdict.count, verdict.problems) == (3, [])


def test_a_missing_file_is_made_and_an_unreadable_one_is_left_alone():
    assert text_with("elevenish", "1", "True", False).startswith(
        "from elevenish import elevenish\n"
    )
    with pytest.raises(InputError, match="cannot read test_elevenish"):
        text_with("elevenish", "1", "True", "def test_(")


@pytest.mark.parametrize("kata", BUILT_IN.katas, ids=lambda kata: kata.id)
def test_each_forms_own_example_is_accepted(kata):
    form = form_of(lesson(kata.id))
    if form.inputs_example:
        assert text_with(kata.id, form.inputs_example, form.expected_example).count("def test") == 2
    assert form.inputs_label


@given(*[st.text("1,'\"\\\n\r\0 ()#:=a[]_.", max_size=8)] * 2)
def test_whatever_is_typed_is_refused_or_adds_just_one_function(inputs, expected):
    try:
        text = text_with("fizz_string", inputs, expected)
    except InputError:
        return
    assert [type(node) for node in ast.parse(text).body][1:] == [ast.FunctionDef] * 2


@pytest.mark.parametrize(("start", "end"), [("\ufeff", "\n"), ("", "\r\n"), ("", "\r")])
def test_a_file_as_an_editor_saves_it_gives_the_same_text(start, end):
    clean = "# Zoë's tests\n" + lesson("bowling").first_test
    saved = (start + clean.replace("\n", end)).encode()
    expected = text_with("bowling", "[]", "ValueError", clean)
    assert text_with("bowling", "[]", "ValueError", saved) == expected


def test_a_function_whose_answer_has_parts_is_asked_for_a_whole_line():
    assert form_of(lesson("calc_stats")).inputs_example.endswith(").minimum")
    added_test = added(lesson("calc_stats"), work_of("calc_stats"), "calc_stats([1, 2]).total", "3")
    assert added_test.text.endswith(
        "def test_calc_stats_total():\n    assert calc_stats([1, 2]).total == 3\n"
    )
    with pytest.raises(InputError, match="must use `calc_stats`"):
        added(lesson("calc_stats"), work_of("calc_stats"), "[1, 2]", "3")
