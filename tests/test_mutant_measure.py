"""The mutant measure can tell weak mistakes from strong ones, and finds gaps."""

from random import Random
from statistics import mean

import pytest

from benchmarks.mutants.measure import Trial, shares_caught
from benchmarks.mutants.running import Assert, Program, failing
from benchmarks.mutants.shapes import shapes_tried
from katabox.authoring.mutants import mutants_of
from katabox.authoring.weakest import weakest_files


def failures(case, right, wrong):
    expected, actual = (Program(code, ["f"]).run(case, 100) for code in (right, wrong))
    return list(failing(case, expected, actual))


def test_a_mutant_has_one_slip_and_messages_are_left_alone():
    source = 'def f(n):\n    "Doc."\n    if n < 3:\n        raise ValueError("small")\n'
    changes = [mutant.change.partition(": ")[2] for mutant in mutants_of(source)]
    assert {"n < 3  ->  n <= 3", "3  ->  4", "raise ValueError('small')  ->  pass"} <= set(changes)
    assert not [change for change in changes if change.startswith(("'", "_step"))]


@pytest.mark.parametrize(
    ("wrong", "caught"),
    [
        ("def f(items): return 1", []),
        ("def f(items): return 2", [Assert("f([1])", 0)]),
        ("def f(items): return items.pop()", [Assert("f([1])", 0, of_argument=True)]),
        ("def f(items):\n    while True: pass", [Assert("f([1])", 0)]),
    ],
)
def test_an_assert_sees_either_the_result_or_the_argument(wrong, caught):
    assert failures("f([1])", "def f(items): return items[0]", wrong) == caught


def test_an_error_must_be_of_the_expected_kind():
    right = "def f(): raise LookupError"
    assert not failures("f()", right, "def f(): raise KeyError")
    assert failures("f()", right, "def f(): raise ValueError")


def test_a_weakest_file_catches_every_mistake_with_nothing_to_spare():
    catchers = {"a": ["ab", "a"], "b": ["ab", "b"], "c": ["c"]}
    files = {frozenset(file) for file in weakest_files(catchers, Random(1))}
    assert files == {frozenset(["ab", "c"]), frozenset("abc")}


def test_fewer_mistakes_catch_fewer_mutants():
    full, weakened = Trial("double23"), Trial("double23")
    weakened.catchers = dict(list(full.catchers.items())[:2])
    strong, weak = (
        mean(shares_caught(list(t.wrong_mutants("choosing")))) for t in (full, weakened)
    )
    assert weak < 0.7 < 0.9 < strong


def test_a_script_runs_afresh_on_the_lines_of_each_case():
    script = Program("print(int(input('Number? ')) + 1)", ["run"], is_script=True)
    assert [each.value for each in script.run("run('1')\nrun('7')")] == ["2", "8"]
    assert "EOFError" in script.run("run()")[0].raised


def test_a_shape_goes_untried_without_the_mistake_that_needs_it():
    full, weakened = Trial("double23"), Trial("double23")
    del weakened.catchers["the empty list causes a crash"]
    tried = [shapes_tried(trial)["double23: `numbers` is empty"] for trial in (full, weakened)]
    assert tried == [1, 0]


@pytest.mark.slow
def test_the_arguments_of_a_method_have_shapes_too():
    assert shapes_tried(Trial("recently_used", wider=False))["add: `item` is empty"] == 1


def test_a_mutant_that_only_the_wider_cases_expose_is_a_gap():
    trial = Trial("double23")
    assert not any(mutant.passes_the_cases for mutant in trial.wrong_mutants("choosing"))
    del trial.cases["double23([3, 3])"]
    assert any(mutant.passes_the_cases for mutant in trial.wrong_mutants("choosing"))
