"""Whatever the code, the tests and the task, a report and its hints agree with themselves."""

import re
from itertools import product

import pytest

from katabox.feedback.hints import hints
from katabox.feedback.topics import is_open
from katabox.feedback.view import SEE_ABOVE, view_of
from katabox.packs.terms import Terms
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, key, lesson, run, work_of
from tests.feedback.helpers import checked_on, file_of_tests

KATA = lesson("ticket")
EASY = "assert ticket(4, 6, 1) == 10"
CODE = {
    "right": TICKET,
    "wrong": WRONG_TICKET,
    "starter": KATA.starter,
    "unwritten": "def ticket(a, b, c): raise NotImplementedError",
    "missing": False,
    "unreadable": "def ticket(a, b, c)",
    "prints": TICKET.replace("    if", "    print(x)\n    if"),
    "gives None": TICKET.replace("    return 5", "    5"),
    "wrong type": TICKET.replace("else 0", "else '0'"),
    "crashes": TICKET.replace("else 0", "else 1 // 0"),
    "asks": TICKET.replace("else 0", "else input()"),
}
TESTS = {
    "supplied": None,
    "whole": TICKET_TESTS,
    "easy": file_of_tests("ticket", EASY),
    "red": file_of_tests("ticket", EASY, "assert ticket(12, 1, 0) == 0"),
    "wrong": file_of_tests("ticket", EASY, "assert ticket(12, 1, 0) == 5"),
    "blank": file_of_tests("ticket", "assert ticket(12, 1, 0) == ___"),
    "idle": file_of_tests("ticket", "ticket(12, 1, 0) == 0"),
    "outside": TICKET_TESTS + "def test_text():\n    assert ticket('a', 1, 2) == 0\n",
    "own design": file_of_tests("ticket", EASY, "import ticket as t; assert t.helper()"),
    "none": "",
    "missing": False,
    "unreadable": "def test_(",
}
TERMS = {
    "write": Terms(),
    "bar": Terms(catch=20),
    "test": Terms("test"),
    "fix": Terms("fix", bug="a gap of more than 10 wins too"),
}
# A `test` task does not look at the code, and a bar matters only once the code is right.
WORK = [
    *product(["write", "fix"], CODE, TESTS),
    *product(["test"], ["missing"], TESTS),
    *product(["bar"], ["right"], TESTS),
]
SAMPLED = [
    pytest.param(*each, marks=[pytest.mark.exhaustive] if number % 7 else [])
    for number, each in enumerate(WORK)
]


@pytest.mark.slow
@pytest.mark.parametrize(("terms", "code", "tests"), SAMPLED)
def test_a_report_agrees_with_itself(terms, code, tests):
    work = work_of("ticket", CODE[code], TESTS[tests])
    report = checked_on(TERMS[terms], KATA, work)
    view = view_of(KATA, report, work)
    topic, stages = run(hints(key(KATA), report, work))
    lead = " ".join([view.headline, view.detail, view.next_step])
    everything = " ".join([lead, *view.notes, *(hint.text for hint in stages)])
    status = {line.name: line.status for line in view.verdicts}
    fault = {problem.test: problem.fault for problem in report.tests.problems}
    is_test_red = "code" in fault.values()

    claims = {
        r"[Yy]our tests pass": view.light == "green",
        r"All your tests pass|tests are right": status["tests"] == "passed",
        r"[Yy]our code is right|gives the right answers": status.get("code") == "passed",
        r"code is not right|is a bug in": status.get("code") == "failed",
        r"Well done": view.passed or (view.light == "red" and report.tests.own_red),
        r"You have the test|time to write code|now make it pass": is_test_red,
        r"no test of your own": not report.tests.own,
        r"passes all your tests": report.mistakes.missed,
        r"notes say": view.notes,
        r"[Yy]our code|[^_]ticket\.py": terms != "test",
        r"Tidy|step is done|Try other inputs|In fact|DID NOT": False,
    }
    assert [c for c, is_true in claims.items() if re.search(c, everything) and not is_true] == []
    assert all(fault.get(test) == "code" for test in re.findall(r"Make (test_\w+) pass", lead))
    assert all(fault.get(test) == "test" for test in re.findall(r"Mend (test_\w+)", lead))

    assert view.passed == (set(status.values()) == {"passed"}) == (not stages)
    if view.passed:
        assert not view.next_step
        assert view.light == "green" or "not judged" in view.headline
    else:
        doing = (
            r"\b(Add|Make|Mend|Fix|Read|Test|Work|Write|Use|Start|Put|Look|Delete|Change|restor)"
        )
        assert re.search(doing, view.next_step or lead) or "starts with test_" in lead, lead
        assert is_open(topic, KATA, report)
    assert sum(line.text == SEE_ABOVE for line in view.verdicts) <= 1
