"""The teacher's own tests, as cases of the code verdict."""

import pytest

from katabox.errors import KataFaultError
from katabox.judge.findings import Flaw
from katabox.judge.teacher_tests import body_of
from katabox.packs.lesson import lesson_of
from katabox.protocol.facts import Cause
from katabox.protocol.steps import Doing, Step
from katabox.runners.event_reader import EventReader
from tests.judge.made_up import MadeUpKata

EVENS = """\
def evens(numbers, spare=None):
    if not numbers:
        raise ValueError("no numbers")
    return [n for n in numbers if n % 2 == 0]
"""
UNITTEST = """\
import unittest
from helper import SOME
from task import evens

class Evens(unittest.TestCase):
    def setUp(self):
        self.numbers = list(SOME)

    def refusal(self):
        return self.assertRaisesRegex(ValueError, "no numbers")

    def test_any_order(self):
        self.assertCountEqual(evens(self.numbers), [2, 4])

    def test_empty(self):
        with self.refusal():
            evens([])

    def test_odd(self):
        for n in (1, 3):
            with self.subTest(n):
                self.assertEqual(evens([n]), [])

    @unittest.skip("extra")
    def test_bonus(self):
        self.fail()
"""
PYTEST = """\
import pytest
from task import evens

def test_any_order(numbers):
    assert sorted(evens(numbers)) == [2, 4]

def test_empty():
    with pytest.raises(ValueError, match="no numbers"):
        evens([])

@pytest.mark.parametrize("n", [3])
def test_odd(n):
    assert evens([n]) == []

@pytest.mark.xfail
def test_bonus():
    assert False
"""
PLAIN = """\
import pytest
from task import evens

def test_any_order():
    assert sorted(evens([4, 1, 2])) == [2, 4]

def test_empty():
    with pytest.raises(ValueError, match="no numbers"):
        evens([])

def test_odd():
    assert evens([3]) == []
"""
CONFTEST = "import pytest\n@pytest.fixture\ndef numbers():\n    yield [4, 1, 2]\n"


def kata_of(tests, solution=EVENS, fields="", **files):
    fields = f"names=['evens'], rules=[], tests=['their_test.py'], strict=False, {fields}"
    return MadeUpKata(solution, fields, tests__their_test_py=tests, **files)


KATAS = [
    pytest.param(kata_of(PLAIN), id="plain"),
    pytest.param(kata_of(UNITTEST, tests__helper_py="SOME = (4, 1, 2)"), id="unittest"),
    pytest.param(kata_of(PYTEST, tests__conftest_py=CONFTEST), id="pytest", marks=pytest.mark.slow),
]


@pytest.mark.parametrize("kata", KATAS)
def test_code_that_passes_them_passes_whatever_else_it_does(kata):
    unusual = EVENS.replace(", spare=None", "").replace(
        "    if", "    print(numbers.sort())\n    if"
    )
    verdict = kata.verdict(unusual)
    assert (verdict.problems, verdict.cases_right, verdict.cases_written) == ([], 3, 3)


@pytest.mark.parametrize("kata", KATAS)
@pytest.mark.parametrize(
    ("old", "new", "failing"),
    [("no numbers", "empty", "test_empty"), ("== 0", "== 0 or n == 3", "test_odd")],
)
def test_each_test_is_a_case_and_is_shown_as_one_that_fails_alone(kata, old, new, failing):
    code = EVENS.replace(old, new)
    verdict = kata.verdict(code)
    assert [failing in case for case in verdict.wrong_cases] == [True]
    assert (verdict.cases_right, verdict.problems[0].flaw) == (2, Flaw.TEST)
    test = verdict.problems[0].as_test
    exec(EVENS + test, {"pytest": pytest})
    with pytest.raises(AssertionError):
        exec(code + test, {"pytest": pytest})


@pytest.mark.parametrize("kata", KATAS)
@pytest.mark.parametrize(
    "code",
    [
        "def evens(numbers):\n    import unittest\n    raise unittest.SkipTest",
        "def evens(numbers):\n    raise SystemExit",
        "def evens(numbers):\n    return evens(numbers)",
        "def even(numbers):\n    return []",
    ],
)
def test_a_test_that_does_not_finish_has_not_passed(kata, code):
    verdict = kata.verdict(code)
    assert verdict.problems
    assert verdict.cases_right == 0


def test_a_class_whose_setting_up_fails_has_passed_nothing():
    tests = """\
    import unittest, task
    class Shared(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            cls.found = task.evens([2])
        def test_it(self):
            self.assertEqual(self.found, [2])
    """
    verdict = kata_of(tests).verdict("def evens(numbers):\n    return 1 / 0")
    assert "ZeroDivisionError" in verdict.problems[0].message


@pytest.mark.parametrize(
    ("kata", "fault"),
    [
        (kata_of(UNITTEST), "their_test.py does not load: ModuleNotFoundError"),
        (kata_of(UNITTEST, tests__helper_py="SOME = ()"), "the solution fails .*test_any_order"),
    ],
)
def test_tests_that_the_solution_does_not_pass_are_the_katas_fault(kata, fault):
    with pytest.raises(KataFaultError, match=fault):
        kata.verdict(EVENS)


def test_a_dropped_test_does_not_count():
    dropped = "dropped=['their_test.py::Evens::test_any_order']"
    kata = kata_of(UNITTEST, fields=dropped, tests__helper_py="SOME = ()")
    assert kata.verdict(EVENS).cases_right == 2


def test_a_fixture_is_shown_as_its_value():
    lesson = lesson_of(kata_of(PYTEST, tests__conftest_py=CONFTEST))
    assert body_of(lesson, "their_test.py::test_any_order").splitlines() == [
        "numbers = [4, 1, 2]",
        "assert sorted(evens(numbers)) == [2, 4]",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("conftest", [{}, {"tests__conftest_py": ""}], ids=["alone", "pytest"])
def test_a_failing_comparison_gives_both_sides(conftest):
    (problem,) = kata_of(PLAIN, **conftest).verdict(EVENS.replace("== 0", "< 2")).problems
    assert problem.message.endswith("assert [1, 2, 4] == [2, 4]")


def test_a_test_under_patches_is_shown_as_lines_that_run():
    tests = """\
    import io, unittest
    from unittest import mock
    @mock.patch("builtins.input", lambda prompt="": "7")
    class Asking(unittest.TestCase):
        @mock.patch("sys.stdout", new_callable=io.StringIO)
        @mock.patch.object(io, "open", return_value="8")
        def test_it(self, opening, out):
            print(input(), opening())
            self.assertEqual(out.getvalue(), "7 8\\n")
    """
    names = {}
    exec(body_of(lesson_of(kata_of(tests)), "their_test.py::Asking::test_it"), names)
    assert names["out"].getvalue() == "7 8\n"


def test_a_solution_that_hangs_in_a_test_is_told_which():
    step = Step(Doing.KATA, "their_test.py::test_big", 6, 1)
    reader = EventReader()
    reader.ended_for = Cause.TOO_SLOW, step
    with pytest.raises(KataFaultError, match=r"does not finish their_test\.py::test_big in 6 sec"):
        reader.accident(step, lambda said: Cause.CRASH)
