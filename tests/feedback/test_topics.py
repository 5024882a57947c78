import pytest

from katabox.feedback.topics import is_open
from tests.checking import TICKET, WRONG_TICKET, checked, lesson
from tests.feedback.helpers import file_of_tests, hints_for

EASY = "assert ticket(4, 6, 1) == 10"
RED, WRONG = "assert ticket(12, 1, 0) == 0", "assert ticket(12, 1, 0) == 5"
PAIRS = "assert ticket(1, 4, 6) == ticket(4, 1, 6) == 10"
HALF_TYPED = ["assert ticket(", "ass", "assert ticket(1, 4, 6) == ___", "assert ticket(1, 4)"]


def stays(before, code, *lines):
    topic = hints_for("ticket", before[0], file_of_tests("ticket", *before[1:])).topic
    report = checked("ticket", code, file_of_tests("ticket", *lines))
    return is_open(topic, lesson("ticket"), report)


@pytest.mark.parametrize("line", HALF_TYPED)
@pytest.mark.parametrize("code", [TICKET, WRONG_TICKET])
def test_hints_for_a_test_stay_while_it_is_typed(code, line):
    assert stays((code, EASY), code, EASY, line)


def test_hints_for_a_test_go_once_it_is_there():
    assert not stays((TICKET, EASY), TICKET, EASY, PAIRS)
    assert not stays((WRONG_TICKET, EASY), WRONG_TICKET, EASY, RED)


@pytest.mark.parametrize(
    ("code", "is_wanted"),
    [("def ticket(", True), ("def ticket(a, b, c): x", True), (TICKET, False)],
)
def test_hints_for_code_stay_until_the_test_passes(code, is_wanted):
    assert stays((WRONG_TICKET, RED), code, RED) == is_wanted


def test_hints_for_a_wrong_test_stay_until_it_is_right():
    assert stays((TICKET, WRONG), TICKET, WRONG + "0")
    assert not stays((TICKET, WRONG), TICKET, RED)


def test_hints_for_a_syntax_error_go_when_it_is_mended():
    assert stays(("def ticket(", EASY), "def ticket(a", EASY)
    assert not stays(("def ticket(", EASY), TICKET + "if", EASY)
    assert stays(("def ticket(): pass", EASY), "def ticket(a,", EASY)
