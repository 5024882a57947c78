"""Advice for a teacher's katas: programs, functions that print, and the teacher's own tests."""

import pytest

from katabox.cli.report import report_text
from katabox.feedback.new_test import added, form_of
from katabox.feedback.next_step import Task
from katabox.feedback.suggested_tests import SuggestedTests
from katabox.judge.source.sources import Sources
from katabox.packs.lesson import lesson_of
from katabox.packs.terms import Terms
from tests.checking import check
from tests.feedback.helpers import assert_fits
from tests.feedback.scripted import follow
from tests.judge.made_up import MadeUpKata

BUG = "it stops at 2"


def kata_of(solution, name, cases, edit, first_test, more="", settings="", **files):
    rule = f"Rule('It counts up.', 'Try more.', {cases!r}, [Mistake({BUG!r}, {edit!r})])"
    fields = f"names=[{name!r}], rules=[{rule}], strict=False, {more}"
    return lesson_of(
        MadeUpKata(solution, fields, settings, start__test_task_py=first_test, **files)
    )


PROGRAM = kata_of(
    "top = int(input())\nfor n in range(top):\n    print(n + 1)\n",
    "run",
    ['run("1")', 'run("3")'],
    {"range(top)": "range(min(top, 2))"},
    'from program import run\n\ndef test_one():\n    assert run("1") == "1"\n',
    settings="program = true",
)
PRINTING = kata_of(
    "def count(top):\n    for n in range(top):\n        print(n + 1)\n",
    "count",
    ["count(1)", "count(3)"],
    {"range(top)": "range(min(top, 2))"},
    "from program import printed\nfrom task import count\n\n"
    'def test_one():\n    assert printed(count, 1) == "1"\n',
    more="prints=['count']",
)
TESTED = kata_of(
    "def count(top):\n    return [n + 1 for n in range(top)]\n",
    "count",
    ["a_test.py::Count::test_one", "a_test.py::Count::test_three"],
    {"range(top)": "range(min(top, 2))"},
    "from task import count\n\ndef test_one():\n    assert count(1) == [1]\n",
    more="tests=['a_test.py']",
    tests__a_test_py="""\
        import unittest
        from task import count

        class Count(unittest.TestCase):
            def test_one(self):
                self.assertEqual(count(1), [1])

            def test_three(self):
                top = 3
                self.assertEqual(count(top), [1, 2, 3])
    """,
)
KINDS = {"program": PROGRAM, "printing": PRINTING, "tested": TESTED}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_hints_lead_to_a_pass_in_each_task(kind):
    kata = KINDS[kind]
    tests, wrong = kata.first_test, kata.source(BUG)
    assert follow(kata, wrong, tests, Terms()) == [Task.TEST_THE_CODE, Task.MAKE_PASS]
    assert follow(kata, None, tests, Terms("test")) == [Task.TEST_A_MISTAKE]
    assert follow(kata, wrong, "", Terms("fix", bug=BUG)) == [Task.FIND_THE_BUG, Task.MAKE_PASS]


@pytest.mark.parametrize("test", ["", 'def test_3():\n    assert run("3") == "1\\n2\\n3"\n'])
def test_output_that_differs_is_shown_line_by_line(test, small_screen):
    work = PROGRAM.supplied_work(PROGRAM.source(BUG))
    work[PROGRAM.test_file] += test.encode()
    screen = report_text(PROGRAM, check(PROGRAM, work), work)
    assert_fits(screen)
    assert "line 2 right: '2' line 3 expected: '3' actual: (no line)" in " ".join(screen.split())


@pytest.mark.parametrize("kind", ["program", "printing"])
def test_what_is_printed_is_added_as_text(kind):
    kata = KINDS[kind]
    work = kata.supplied_work(kata.solution)
    work[kata.test_file] = added(kata, work, "3", "1\r\n2\r\n3\r\n").text.encode()
    assert check(kata, work).passed
    assert form_of(kata)[1::2] == ("1", "1")
    assert """== '"\\'\\\\'""" in added(kata, work, "3", "\"'\\").text


def test_a_hint_from_a_teachers_test_asks_for_its_fixtures_and_keeps_its_imports():
    tests = SuggestedTests(TESTED, Sources({"test_task.py": b"import task\n"}))
    body = "from task import count\ncount(1)\nassert capsys.readouterr().out == ''"
    assert tests.with_blanks("silence", [body]).splitlines() == [
        "def test_silence(capsys):",
        "    from task import count",
        "    count(1)",
        "    assert capsys.readouterr().out == ___",
    ]
