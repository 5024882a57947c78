"""Slips in a learner's tests, and work in the wrong place."""

import pytest

from katabox.feedback import checker
from katabox.feedback.report import SlipKind
from tests.checking import TICKET, TICKET_TESTS, checked, key, lesson, run, work_of

IMPORTS = "import unittest, pytest\nfrom {0} import {0}\n"
IN_A_CASE = "class TestIt(unittest.TestCase):\n    def test_it(self):\n        {}\n"


def report_on(kata, body):
    is_whole = body.startswith(("def", "class", "if"))
    test = IN_A_CASE.format(body) if "self." in body else f"def test_it():\n    {body}\n"
    report = checked(kata, tests=IMPORTS.format(kata) + (body if is_whole else test))
    print(*(problem.message for problem in report.tests.problems), *report.tests.notes, sep="\n")
    return report


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        ("assert(ticket(9, 1, 0), 10)", "assert ticket(9, 1, 0) == 10"),
        ("assert ticket(9, 1, 0), 5", "assert ticket(9, 1, 0) == 5"),
        ("assert ticket(1, 1, 1), 0", "assert ticket(1, 1, 1) == 0"),
        ("assert (ticket(9, 1, 0) == 5, 'no')", "assert ticket(9, 1, 0) == 5, 'no'"),
        ("self.assertTrue(ticket(9, 1, 0), 5)", "self.assertEqual(ticket(9, 1, 0), 5)"),
        ("ticket(9, 1, 0) == 10", "assert ticket(9, 1, 0) == 10"),
        (
            "assert ticket(9, 1, 0) == 5 or 10",
            "assert ticket(9, 1, 0) == 5 or ticket(9, 1, 0) == 10",
        ),
        ("assert ticket", None),
        ("assert True", None),
        ("print(ticket(9, 1, 0))", None),
    ],
)
def test_an_assertion_that_compares_nothing(body, mended):
    report = report_on("ticket", body)
    (slip,) = report.slips
    assert (slip.kind, slip.mended) == (SlipKind.COMPARES_NOTHING, mended)
    told = [*report.tests.notes, *(problem.message for problem in report.tests.problems)]
    assert any(slip.cause in text for text in told)


@pytest.mark.parametrize(
    "body",
    [
        "self.assertRaises(ValueError, calc_stats([]))",
        "self.assertRaisesRegex(ValueError, 'no', calc_stats([]))",
        "self.assertEqual(calc_stats([]), ValueError)",
        "pytest.raises(ValueError, calc_stats([]))",
        "assert calc_stats([]) == ValueError",
        "pytest.raises(ValueError)\n    calc_stats([])",
    ],
)
def test_an_error_expected_the_wrong_way(body):
    (problem,) = report_on("calc_stats", body).tests.problems
    opening = "self.assertRaises" if "self" in body else "pytest.raises"
    assert problem.slip.mended == f"with {opening}(ValueError):\n    calc_stats([])"
    assert f"with {opening}(ValueError):" in problem.message
    assert "contradicts" not in problem.message


def test_a_test_that_does_not_expect_the_error_contradicts_the_statement():
    (problem,) = report_on("calc_stats", "assert calc_stats([]).count == 0").tests.problems
    assert problem.slip is None
    assert "contradicts the statement" in problem.message


CHECK = "assert ticket(9, 1, 0) == 10"


@pytest.mark.parametrize(
    ("tests", "line", "words"),
    [
        (f"def test_a():\n    {CHECK}\n    def test_b():\n        {CHECK}", 5, "inside test_a"),
        (f"class TicketTests:\n    def test_b(self):\n        {CHECK}", 3, "TestTicket"),
        (
            f"class TestIt:\n    def __init__(self): pass\n    def test_b(self): {CHECK}",
            4,
            "__init__",
        ),
        (f"class TestIt:\n    def ten(self): {CHECK}", 4, "test_ten"),
        (f"def Test_ten(): {CHECK}", 3, "test_ten"),
        (f"def test_b(): {CHECK}\ndef test_b(): {CHECK}", 3, "same name"),
        (f"if __name__ == '__main__':\n    def test_b(): {CHECK}", 4, "__main__"),
    ],
)
def test_a_test_that_never_runs(tests, line, words):
    report = report_on("ticket", tests)
    (slip,) = report.slips
    assert (slip.kind, slip.place.line) == (SlipKind.NEVER_RUNS, line)
    assert words in slip.text
    assert slip.text in report.tests.notes


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert ticket(9, 1, 0) == '10'", "Quotes make text"),
        ("assert (ticket(9, 1, 0) == 10) == true", "Python writes it True"),
        ("assert ticket(9, 1, 0) = 10", "write `==`"),
        ("ticket = ticket(9, 1, 0)\n    assert ticket == 10", "hides the function `ticket`"),
        ("def test_it(self):\n    assert ticket(9, 1, 0) == 10", "Delete `self`"),
        ("class TestIt:\n    def test_it(): assert ticket(9, 1, 0) == 10", "has no `self`"),
        ("assertEqual(ticket(9, 1, 0), 10)", "plain `assert"),
        ("def test_it():\n    def ticket(*_): return 0\n    assert ticket(1, 1, 1) == 0", "hides"),
        ("breakpoint()\n    assert ticket(9, 1, 0) == 10", "`kata try`"),
        ("want = [5]\n    assert [ticket(9, 1, 0)] == want", "is [10] and the right side is [5]"),
    ],
)
def test_why_a_test_fails_on_a_correct_solution(body, words):
    (problem,) = report_on("ticket", body).tests.problems
    assert (problem.fault, words in problem.message) == ("test", True)


def test_both_sides_are_shown_when_the_code_fails_a_right_test():
    tests = """\
        from recently_used import RecentlyUsedList
        def test_order():
            recent, want = RecentlyUsedList(), ["b", "a"]
            recent.add("a"), recent.add("b")
            assert list(recent) == want
    """
    code = "class RecentlyUsedList(list):\n    add = list.append\n"
    code += "    def __init__(self, capacity=None): pass\n"
    message = checked("recently_used", code, tests).tests.problems[0].message
    assert "the left side is ['a', 'b'] and the right side is ['b', 'a']" in message


def test_a_function_pasted_into_the_tests_hides_the_real_one():
    tests = f"from ticket import ticket\n{TICKET}def test_a():\n    {CHECK}\n"
    (problem,) = checked("ticket", TICKET, tests).tests.problems
    assert "hides the one in ticket.py" in problem.message
    assert (problem.place, "import" in problem.message) == (("test_ticket.py", 2), False)


def test_a_helper_that_hides_a_module_is_named():
    code = f"import random\nrandom.helper(), random.Random()\n{TICKET}"
    report = checked("ticket", code, random="def helper(): pass")
    assert "random.py hides Python's own `random`" in report.code.problems[0].message


@pytest.mark.parametrize(
    ("file", "text", "is_nearby", "home"),
    [
        ("lottery.py", TICKET, False, "ticket.py"),
        ("lottery.py", TICKET.replace("ticket", "prize"), False, "ticket.py"),
        ("ticket.py.txt", TICKET, False, "ticket.py"),
        ("ticket (1).py", TICKET, False, "ticket.py"),
        ("ticket/ticket.py", TICKET, False, "ticket.py"),
        ("ticket.py", TICKET, True, "ticket/ticket.py"),
        ("tests.py", TICKET_TESTS, False, "test_ticket.py"),
        ("test_ticket (1).py", TICKET_TESTS, False, "test_ticket.py"),
        ("test_ticket.py", TICKET_TESTS, True, "ticket/test_ticket.py"),
    ],
)
def test_work_in_the_wrong_place(file, text, is_nearby, home):
    kata, astray = lesson("ticket"), {file: text.encode("utf-16")}
    work = work_of("ticket", kata.starter) | ({} if is_nearby else astray)
    report = run(checker.check(key(kata), work, astray if is_nearby else None))
    (slip,) = report.slips
    print(slip.text)
    assert (slip.kind, slip.cause.startswith(file)) == (SlipKind.WRONG_PLACE, True)
    assert f" in {home}:" in slip.fix
    assert report.tests.notes[0] == slip.text


def test_a_helper_and_another_katas_file_are_not_astray():
    kata = lesson("ticket")
    work = work_of("ticket", "from prizes import ticket", prizes=TICKET.replace("10", "11"))
    nearby = {"bowling.py": b"def score(game): pass"}
    assert run(checker.check(key(kata), work, nearby)).slips == []


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        ("assert ticket(9, 1, 0 == 10)", "assert ticket(9, 1, 0) == 10"),
        ("assert.equal(ticket(9, 1, 0), 10)", "assert ticket(9, 1, 0) == 10"),
        ("def test a pair wins():\n    pass\n", "def test_a_pair_wins():"),
        ("def test-pair():\n    pass\n", "def test_pair():"),
        ("def test_pair:\n    pass\n", "def test_pair():"),
    ],
)
def test_a_misshapen_line_of_a_test_is_mended(body, mended):
    assert report_on("ticket", body).slips[0].mended == mended


@pytest.mark.parametrize(
    ("bases", "method", "fix"),
    [
        ("", "assertEqual", "`class TestIt(unittest.TestCase):`"),
        ("(unittest.TestCase)", "assert_equal", "Did you mean `assertEqual`?"),
    ],
)
def test_an_assertion_that_the_class_lacks(bases, method, fix):
    body = f"class TestIt{bases}:\n    def test_it(self): self.{method}(ticket(9, 1, 0), 10)\n"
    assert fix in report_on("ticket", body).slips[0].fix
