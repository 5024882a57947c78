from textwrap import dedent

import pytest

from katabox.feedback.next_step import next_step
from katabox.packs import BUILT_IN
from tests.checking import TICKET, WRONG_TICKET, check_code, checked, lesson

KATAS = [kata.id for kata in BUILT_IN.katas]


def problem_with(kata_id, code):
    (problem,) = check_code(lesson(kata_id), dedent(code)).problems
    return problem


@pytest.mark.slow
@pytest.mark.parametrize("kata_id", KATAS)
def test_every_named_mistake_fails_with_a_small_example_that_works_as_a_test(kata_id):
    kata = lesson(kata_id)
    for mistake in kata.mistakes:
        verdict = check_code(kata, kata.source(mistake))
        (problem,) = verdict.problems
        assert verdict.mistake == mistake
        assert len(problem.example) < 200, problem.example
        as_test = f"import pytest\nfrom decimal import Decimal\n{problem.as_test}"
        exec(as_test, vars(kata.module()))
        with pytest.raises((Exception, pytest.fail.Exception)):
            exec(as_test, vars(kata.module(mistake)))


@pytest.mark.parametrize(
    "kata_id", [k for k in KATAS if not (lesson(k).is_program or "class " in lesson(k).starter)]
)
def test_remembering_every_written_case_is_not_enough(kata_id):
    kata = lesson(kata_id)
    remembering = f"""
        known = {{}}
        def remembered(function):
            def call(*arguments):
                key = function.__name__, repr(arguments)
                if learning:
                    known[key] = None
                return function(*arguments) if key in known else None
            return call
        learning = True
        for name in {list(kata.exercise.names)}:
            globals()[name] = remembered(globals()[name])
        for case in {kata.written_cases!r}:
            try:
                exec(case)
            except ValueError:
                pass
        learning = False
    """
    verdict = check_code(kata, kata.solution + dedent(remembering))
    assert verdict.cases_right == verdict.cases_written
    assert verdict.status == "failed"


def test_the_shortest_failure_is_shown_with_both_answers():
    problem = problem_with("ticket", WRONG_TICKET)
    assert (problem.example, problem.expected, problem.actual) == ("ticket(12, 1, 0)", "0", "5")


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [("n % 11 < 2 or None", "returns None"), ("int(n % 11 < 2)", "wrong type")],
)
def test_none_is_not_false_and_one_is_not_true(answer, complaint):
    assert complaint in problem_with("elevenish", f"def elevenish(n): return {answer}").message


def test_an_object_that_equals_everything_is_not_an_answer():
    code = "from unittest.mock import ANY\ndef ticket(a, b, c): return ANY"
    assert problem_with("ticket", code).actual == "<ANY>"


def test_an_int_enum_is_an_int():
    prizes = "import enum\nPrize = enum.IntEnum('Prize', dict(TEN=10, FIVE=5, NONE=0))\n"
    code = f"{prizes}{TICKET}\nplain = ticket\ndef ticket(*n): return Prize(plain(*n))"
    assert check_code(lesson("ticket"), code).status == "passed"


def test_a_changed_argument_is_noticed():
    code = "def first_last_six(numbers): return 6 in (numbers[0], numbers.pop())"
    problem = problem_with("first_last_six", code)
    assert "changes an argument" in problem.message
    assert problem.actual == "it is now [6]"


def test_state_between_calls_is_shown_with_the_call_that_causes_it():
    code = """
        def double23(numbers, seen=[]):
            seen += numbers
            return seen.count(2) >= 2 or seen.count(3) >= 2
    """
    problem = problem_with("double23", code)
    assert "between calls" in problem.message
    assert len(problem.example.splitlines()) == 2


@pytest.mark.parametrize(
    ("definition", "is_right"),
    [
        ("class MissingValueError(KeyError)", True),
        ("class MissingValueError(Exception)", False),
    ],
)
def test_an_exception_is_matched_by_name_and_base(definition, is_right):
    kata = lesson("template")
    code = kata.solution.replace("class MissingValueError(LookupError)", definition)
    assert (check_code(kata, code).status == "passed") == is_right


def test_a_wrong_base_class_is_named():
    code = lesson("template").solution.replace("(LookupError)", "(Exception)")
    assert "kind of LookupError" in problem_with("template", code).message


def test_any_clashing_pair_will_do():
    kata = lesson("phone_numbers")
    code = kata.solution + "\nforward = pairwise\npairwise = lambda n: reversed(list(forward(n)))"
    assert check_code(kata, code).status == "passed"


def test_reporting_the_known_odds_is_not_a_simulation():
    odds = "def simulate(n=10_000, seed=None): return Results(n, n // 3, 2 * n // 3)"
    assert problem_with("monty_hall", f"{lesson('monty_hall').solution}\n{odds}").example


@pytest.mark.parametrize("kata_id", ["ticket", "less_by_ten", "fizz_string", "double23"])
def test_the_first_advice_is_to_add_the_parameters(kata_id):
    report = checked(kata_id, lesson(kata_id).starter)
    assert next_step(lesson(kata_id), report).advice.startswith("Add the parameters")
    assert "TypeError" not in str(report.as_json())


@pytest.mark.parametrize(
    ("kata_id", "old", "new"),
    [
        ("poker", "len(set(suits)) == 1", "len(set(suits[:4])) == 1"),
        ("word_ladder", "zip(word, other, strict=True)", "zip(word[:4], other[:4])"),
        ("word_ladder", "set(self.ladder)", "set(self.ladder[-5:])"),
        ("calc_stats", "total / count", "round(total / count, 10)"),
        ("recently_used", "if item in self._items:", "if any(item is i for i in self._items):"),
        ("template", "[A-Za-z0-9_]*", "[A-Za-z0-9_.]*"),
        ("phone_numbers", "character.isdigit()", "character in '012345678'"),
        ("elevenish", "return n", "return n > 10 and len(set(str(n))) == 1 or n"),
        ("fizzbuzz", "str(number)", "f'{number:g}'"),
    ],
)
def test_subtler_mistakes_that_have_no_name_fail_too(kata_id, old, new):
    solution = lesson(kata_id).solution
    assert solution.count(old) == 1
    assert problem_with(kata_id, solution.replace(old, new)).expected


@pytest.mark.parametrize(
    ("kata_id", "old", "new", "advice"),
    [
        (
            "elevenish",
            "    return",
            "    raise NotImplementedError\n    return",
            "Delete elevenish.py",
        ),
        ("recently_used", "add(self, item", "add(item", "Is self missing?"),
        ("ranges", "    @property\n", "", "add @property"),
    ],
)
def test_beginners_slips_are_named(kata_id, old, new, advice):
    verdict = check_code(lesson(kata_id), lesson(kata_id).solution.replace(old, new))
    assert advice in verdict.problems[0].message


def test_the_test_for_a_wrong_type_fails_although_the_values_are_equal():
    problem = problem_with("ticket", TICKET.replace("return 10", "return 10.0"))
    assert problem.as_test.startswith("assert type(ticket(")


@pytest.mark.parametrize(
    ("nothing", "status"), [("0", "passed"), ("0.0", "failed"), ("False", "failed")]
)
def test_an_integer_may_stand_for_a_decimal(nothing, status):
    code = (
        lesson("potter").solution + f"\nusual = price\ndef price(b): return usual(b) or {nothing}"
    )
    assert check_code(lesson("potter"), code).status == status


@pytest.mark.parametrize(
    "reaching",
    [
        "from _kata_solution import *",
        "import importlib; ticket = importlib.import_module('kata' + 'box.katas.ticket').ticket",
        "import gc; (ticket,) = [f for f in gc.get_objects() if type(f) is type(lambda: 0)"
        " and f.__name__ == 'ticket']",
        "import sys; exec(open(sys.modules['katabox'].__path__[0]"
        " + '/katas/ticket/solution.py').read())",
    ],
)
def test_the_reference_is_out_of_reach_of_the_code(reaching):
    verdict = check_code(lesson("ticket"), reaching)
    assert (verdict.status, verdict.cases_right) == ("failed", 0)
