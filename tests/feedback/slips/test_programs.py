"""Slips and traces in a program that uses input() and print()."""

import pytest

from katabox.feedback.tracing import trace_call
from katabox.packs.lesson import lesson_of
from tests.checking import check, key, run
from tests.judge.made_up import MadeUpKata, with_cases

ADD = "a = int(input())\nb = int(input())\nif a:\n    print(a + b)\n"
ADDING = lesson_of(MadeUpKata(ADD, with_cases("run", 'run("3", "4")'), "program = true"))


def work_with(code):
    test = b'from program import run\ndef test_sum():\n    assert run("3", "4") == "7"\n'
    return ADDING.supplied_work(code) | {ADDING.test_file: test}


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (ADD.replace("int(input())", "input()"), 1, "`input()` gives text"),
        ("a = int(input())\nb = input()\nif b > 0:\n    print(a)\n", 2, "`input()` gives text"),
        ("def main():\n    print(int(input()) + int(input()))\n", 1, "Nothing calls `main`"),
        (ADD.replace("print(a + b)", "a + b"), 4, "Print it"),
    ],
)
def test_a_slip_in_a_program(code, line, words):
    slip = check(ADDING, work_with(code)).code.problems[0].slip
    assert slip.place.line == line
    assert words in slip.text


def test_the_supplied_helper_is_not_code_in_the_wrong_place():
    assert check(ADDING, work_with("raise NotImplementedError\n")).slips == []


def test_a_program_is_followed_from_its_first_line():
    trace = run(trace_call(key(ADDING), work_with(ADD), 'run("1", "2")'))
    assert [(s.place.line, s.changed, s.condition, s.printed.strip()) for s in trace.steps] == [
        (1, {"a": "1"}, None, ""),
        (2, {"b": "2"}, None, ""),
        (3, {}, True, ""),
        (4, {}, None, "3"),
    ]
    assert (trace.result, trace.expected, trace.is_right) == ("'3'", "'3'", True)


def test_a_false_condition_on_a_programs_last_step():
    trace = run(trace_call(key(ADDING), work_with(ADD), 'run("0", "2")'))
    assert trace.steps[-1].condition is False
