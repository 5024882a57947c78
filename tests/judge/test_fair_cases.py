"""A learner is asked for what the kata means, and not for an accident of its solution."""

import sys

import pytest

from katabox.judge.findings import Kind
from katabox.packs import Kata
from katabox.packs.lesson import lesson_of
from katabox.protocol.values import same_value
from tests.checking import check, check_code, checked
from tests.judge.made_up import MadeUpKata, with_cases


def giving(expression, *cases, more="", **files):
    return MadeUpKata(code_of(expression), with_cases("f", *cases, more=more), **files)


def code_of(expression):
    return f"import math, random\ndef f(x):\n    return {expression}\n"


@pytest.mark.parametrize(
    ("solution", "case", "right", "wrong"),
    [
        ("x * 1.6e-19", "f(3)", "x * 16 / 1e20", "0.0"),
        ("x * 1.6e-19", "f(3)", "x * 16 / 1e20", "x * 1.7e-19"),
        ("math.cos(math.radians(x))", "f(90)", "0", "1e-6"),
        ("math.cos(math.radians(x))", "f(90)", "math.sin(math.radians(x - 270))", "1e-6"),
        ("[x + 0.2 - 0.3, 1e-20]", "f(0.1)", "[0.0, 1e-20]", "[0.0, 0.0]"),
        ("x - 0.5", "f(0.5)", "x + 0.1 + 0.2 - 0.8 + 1e-16", "0.001"),
        ("(1 + x) - 1", "f(1e-9)", "x", "x * 1.01"),
        ("sum(x)", "f([0.1, 0.2, -0.3])", "math.fsum(x)", "1e-6"),
        ("sum(x)", "f([1000000.3, -1000000.1, -0.2])", "round(sum(x), 2)", "1e-6"),
        ("sum(x)", "f([1000000.3, -1000000.1, -0.2])", "sum(x)", "1e-6"),
        ("x - 1.0", "f(1.0000000001)", "1e-10", "0.0"),
        ("1e-20 * (x == 0.5)", "f(0.5)", "1e-20", "0.0"),
        ("x[0] - x[1]", "f([1000000.50000005, 1000000.5])", "-x[1] + x[0]", "0.0"),
        ("x**15 if x + 0.75 == 1 else int('')", "f(0.25)", "0.25**15", "round(x**15, 6)"),
        ("100 - sum(x)", "f([0.1] * 1000)", "round(100 - sum(x), 2)", "1e-6"),
        ("x**20 if x + 0.75 == 1 else int('')", "f(0.25)", "0.25**20", "0.0"),
        ("sum([0.1] * x) - x / 10", "f(10_000)", "0.0", "1e-6"),
        ("1j * x", "f(2)", "2j", "10**400"),
        ("1j * abs(x) ** 0.5", "f(-4)", "complex(x) ** 0.5", "2.000001j"),
    ],
)
def test_floats_are_compared_in_proportion_and_rounding_is_not_demanded(
    solution, case, right, wrong
):
    kata = giving(solution, case)
    assert not kata.verdict(code_of(right)).problems
    assert kata.verdict(code_of(wrong)).problems


def test_one_cases_rounding_does_not_excuse_another():
    kata = giving("sum(x)", "f([1000000.3, -1000000.1, -0.2])", "f([2.0, -2.0])")
    assert kata.verdict(code_of("sum(x) or 1e-10")).problems


def test_rounding_is_not_demanded_of_a_running_total():
    solution = "def f(x):\n    left = 0.3\n    left -= 0.1\n    left -= 0.2\n    return left"
    assert not MadeUpKata(solution, with_cases("f", "f(1)")).verdict(code_of("0.0")).problems


def test_where_every_answer_is_tiny_a_tiny_one_is_not_zero():
    assert giving("x * 1e-20", "f(0)", "f(2)").verdict(code_of("(x or 1) * 1e-20")).problems


@pytest.mark.parametrize(
    ("expected", "actual"), [(True, 1), (2, 2.0), ([{"a": 0}], [{"a": False}])]
)
def test_types_count_only_in_a_strict_kata(expected, actual):
    assert not same_value(expected, actual)
    assert same_value(expected, actual, is_strict=False)


def test_a_kata_that_is_not_strict_minds_neither_printing_nor_a_changed_argument():
    kata = giving("sorted(x)", "f([2, 1])", more="strict=False")
    report = check(lesson_of(kata), {"task.py": code_of("print(x.sort()) or x").encode()})
    assert (report.code.problems, report.rules.problems) == ([], [])


def test_a_parameter_is_demanded_only_if_a_case_uses_it():
    solution, code = "def f(x, step=1):\n    return x + step", code_of("x + 1")
    assert not MadeUpKata(solution, with_cases("f", "f(1)")).verdict(code).problems
    (problem,) = MadeUpKata(solution, with_cases("f", "f(1)", "f(1, 2)")).verdict(code).problems
    assert problem.kind is Kind.WRONG_PARAMETERS


def test_what_the_starter_gets_right_earns_nothing_and_breaking_it_costs():
    kata = giving("abs(x)", "f(1)", "f(-1)", "f(-2)", start__task_py=code_of("x"))
    verdicts = [kata.verdict(code_of(each)) for each in ("x", "1", "-x")]
    assert [(v.cases_right, v.cases_written) for v in verdicts] == [(0, 2), (1, 2), (1, 2)]


def test_every_case_starts_from_the_teachers_own_data():
    adding = "open('n.txt', 'a').write(x) and open('n.txt').read()"
    kata = giving(adding, "f('a')", "f('b')", start__n_txt="0")
    assert not kata.verdict(code_of("open('n.txt').read() + x")).problems
    work = {"task.py": code_of(adding).encode(), "n.txt": b"edited"}
    assert not check(lesson_of(kata), work).code.problems


def test_data_beside_the_solution_is_given_only_if_it_is_read(tmp_path):
    for name, text in {"solution.py": "open('a.csv')", "a.csv": "1", "marks.csv": "2"}.items():
        (tmp_path / name).write_text(text)
    assert Kata(tmp_path).start_folder() == {"a.csv": b"1"}


def test_a_dropped_case_is_not_demanded():
    lesson = lesson_of(giving("x", "f(1)", more="generate=lambda _: ['f(0)']"))
    assert check_code(lesson, code_of("1")).problems
    assert not check_code(lesson.without_cases(["f(0)"]), code_of("1")).problems


def test_a_mistake_with_a_condition_is_wrong_there_and_only_there():
    solution = "def f(x):\n    return x[0] + f(x[1:]) if x else 0"
    fields = "names=['f'], rules=[Rule('', '', [], [Mistake('m', when={'f': 'not x'})])]"
    mistaken = lesson_of(MadeUpKata(solution, fields)).module("m").f
    assert (mistaken([]), mistaken([2, 3])) == (1, 5)


def test_a_program_may_have_such_a_mistake():
    fields = (
        """names=['run'], rules=[Rule('', '', [], [Mistake('m', when={'run': "'a' in lines"})])]"""
    )
    run = lesson_of(MadeUpKata("print(input())", fields, "program = true")).module("m").run
    assert (run("a") == "a", run("b") == "b") == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "is_found"),
    [
        ("list({n for n in x})", True),
        ("(set(x) - {9}).pop()", True),
        ("random.choice(x)", True),
        ("hash(str(x)) % 1000", True),
        ("int(__import__('time').time()) // 86400", True),
        ("__import__('datetime').datetime.now().year - x[0]", True),
        ("__import__('datetime').datetime(2020, 1, x[0]).weekday()", False),
        ("sorted(set(x))", False),
        ("len(random.sample(x, 2))", False),
        ("random.Random(1).choice(x)", False),
    ],
)
def test_an_answer_that_is_luck_is_found(solution, is_found):
    faults = giving(solution, "f([3, 1, 2, 7, 5])").faults()
    assert any("depends on chance" in fault for fault in faults) == is_found


@pytest.mark.slow
def test_luck_in_a_given_module_is_found():
    dice = "import random\ndef roll(): return random.randrange(1000)"
    solution = "from dice import roll\ndef f(x): return roll()"
    faults = MadeUpKata(solution, with_cases("f", "f(1)"), start__dice_py=dice).faults()
    assert any("depends on chance" in fault for fault in faults)


@pytest.mark.slow
def test_a_case_may_not_demand_one_of_several_answers():
    several = "several_answers={'f': lambda x: True}"
    faults = giving("x", "sorted(f([2, 1]))", "f([2, 1])", more=several).faults()
    assert [fault[-9:] for fault in faults if "demands one answer" in fault] == ["f([2, 1])"]


@pytest.mark.slow
def test_checking_a_pack_writes_nothing_where_it_is_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    giving("open(x, 'w').write('a')", "f('notes.txt')").faults()
    assert list(tmp_path.iterdir()) == []


def test_sorting_in_place_is_forbidden_where_sorted_is():
    code = "def calc_stats(numbers):\n    copy = list(numbers)\n    copy.sort()"
    assert [problem.kind for problem in checked("calc_stats", code).rules.problems] == [
        Kind.FORBIDDEN
    ]


def test_a_solution_may_import_a_module_that_comes_with_the_starter():
    solution = "from rates import RATE\ndef cost(n): return n * RATE"
    kata = lesson_of(
        MadeUpKata(solution, with_cases("cost", "cost(2)"), start__rates_py="RATE = 3")
    )
    tests = b"from task import cost\ndef test_it(): assert cost(2) == 6"
    work = {"task.py": solution.encode(), "test_task.py": tests}
    assert check(kata, work).passed
    for broken in (b"RATE = (", b"PRICE = 3"):  # The learner's fault, and not the kata's.
        assert check(kata, work | {"rates.py": broken}).code.status == "failed"
    (problem,) = check(kata, work | {"rates.py": b"RATE = 4"}).tests.problems
    assert (problem.kind, problem.fault) == (Kind.UNCLEAR, None)


def test_a_kata_with_no_cases_yet_still_gets_a_verdict():
    tests = b"from task import f\ndef test_it(): assert f(2) == 2"
    work = {"task.py": code_of("x").encode(), "test_task.py": tests}
    assert check(lesson_of(giving("x")), work).tests.status == "passed"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="only a limit on the size of files ends it")
def test_code_that_fills_the_disk_is_told_so_and_not_that_it_is_slow():
    filling = "def ticket(a, b, c):\n    while True: open('log', 'ab').write(bytes(10**7))"
    (problem,) = checked("ticket", filling, False).as_json()["code"]["problems"]
    assert "too large" in problem["actual"]
