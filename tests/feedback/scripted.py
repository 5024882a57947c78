"""A scripted learner, who takes every hint and fills each blank by asking the reference."""

import ast
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest

from katabox.feedback.hints import hints
from katabox.feedback.next_step import Task, next_step
from katabox.feedback.suggested_tests import BLANK, blanked
from katabox.feedback.topics import is_open
from katabox.packs.lesson import dedented
from katabox.protocol.program import printed
from tests.checking import key, run
from tests.feedback.helpers import checked_on


def is_blank(node):
    return isinstance(node, ast.Name) and node.id == BLANK


def filled(kata, code):
    """Return a hint's tests with the right answers in them."""
    tree = ast.parse(code)
    for test in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        names = {"pytest": pytest, "Decimal": Decimal, "Fraction": Fraction, "printed": printed}
        names |= vars(kata.module())
        for line in test.body:
            fill(line, names)
    return ast.unparse(tree)


def fill(line, names):
    def run_these(lines):
        exec("\n".join(map(ast.unparse, lines)), names)

    blank = next(filter(is_blank, ast.walk(line)), None)
    if blank is None:
        run_these([line])
    elif isinstance(line, ast.With):
        with pytest.raises(Exception) as caught:
            run_these(line.body)
        blank.id = caught.type.__name__
    else:
        blank.id = repr(eval(ast.unparse(line.test.left), names))


def follow(kata, code, tests, terms):
    """Go on to a pass, holding each hint to what it says. Return the tasks met on the way."""
    tasks, before = [], None
    while True:
        files = {kata.test_file: tests} | ({kata.code_file: code} if code else {})
        work = kata.given_files | {name: text.encode() for name, text in files.items()}
        report = checked_on(terms, kata, work)
        if before:
            topic, asked = before
            assert not is_open(topic, kata, report), (topic, tests)
            assert not set(asked) & set(report.mistakes.missed)
        if report.passed:
            return tasks
        step, (topic, stages) = next_step(kata, report), run(hints(key(kata), report, work))
        assert is_open(topic, kata, report)
        assert all(name in stages[0].text for name in step.mistakes)
        assert set(step.mistakes) <= set(report.mistakes.missed)
        tasks.append(step.task)
        if step.task is Task.MAKE_PASS:
            assert "time to write code" in stages[0].text
            assert code != kata.solution
            code = kata.solution
        else:
            assert BLANK in stages[-1].code, (step, stages)
            tests += f"\n\n{filled(kata, stages[-1].code)}\n"
        before = topic, step.mistakes if report.tests.own else ()
        assert len(tasks) < 40


def in_another_order(lines):
    return [lines[0], *reversed(lines[1:-1]), lines[-1]] if len(lines) > 3 else []


def with_other_values(lines):
    tree = ast.parse("\n".join(map(ast.unparse, lines)))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) is int:
            node.value += 1
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.replace("b", "c")
    return tree.body


def near_tests(kata):
    """Right tests that resemble the hints' own: the same calls reordered, or with other values."""
    text = f"import pytest\nfrom decimal import Decimal\nfrom {kata.tested_module} import *\n"
    cases = [ast.parse(dedented(case)).body for rule in kata.exercise.rules for case in rule.cases]
    near = [in_another_order(lines) for lines in cases] + [*map(with_other_values, cases[::3])]
    for number, lines in enumerate(filter(None, near)):
        # A comparison with no `assert` would be a slip.
        looks = [line for line in lines[:-1] if isinstance(getattr(line, "value", 0), ast.Compare)]
        *earlier, last = (ast.unparse(line) for line in lines if line not in looks)
        body = "\n".join([*earlier, f"assert ({last}) == 0"]).replace("\n", "\n    ")
        with suppress(Exception):  # The reference may refuse it, or give what cannot be written.
            test = filled(kata, blanked(f"def test_near_{number}():\n    {body}"))
            names = {"Decimal": Decimal, **vars(kata.module())}
            exec(f"{test}\ntest_near_{number}()", names)
            text += f"\n{test}\n"
    return text
