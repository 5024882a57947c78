"""Tests earn points only by what they expect."""

import pytest

from tests.checking import TICKET, TICKET_TESTS, checked

WITH_HELPERS = f"""
{TICKET.replace("def ticket", "def mine")}
def ticket(a, b, c): return mine(a, b, c)
def of_all(numbers): return mine(*numbers)
short = lambda *numbers: mine(*numbers)
class Draw:
    def __init__(self, *numbers): self.numbers = numbers
    def prize(self): return mine(*self.numbers)
def parsed(text): return map(int, text.split())
def prize_called(word): return ["nothing", "five", "ten"].index(word) * 5
"""
SWEEP = """
from ticket import *
def test_all():
    for a, b, c in [(13, 7, 3), (4, 6, 1), (4, 11, 1), (9, 2, 0), (12, 1, 0)]:
        assert """


@pytest.mark.parametrize(
    "comparison",
    [
        "ticket(a, b, c) == mine(a, b, c)",
        "ticket(a=a, b=b, c=c) == mine(x=a, y=b, z=c)",
        "ticket(a, b, c) == of_all([a, b, c])",
        "ticket(a, b, c) == short(a, b, c)",
        "Draw(a, b, c).prize() == ticket(a, b, c)",
    ],
)
def test_comparing_the_kata_with_the_learners_own_helper_catches_nothing(comparison):
    report = checked("ticket", WITH_HELPERS, SWEEP + comparison)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


COPY = TICKET.replace("ticket", "mine").replace("x", "first")
FROM_A_COPY = f"""from ticket import ticket
import pytest
{COPY}
ROWS = [(row, mine(*row)) for row in [(13, 7, 3), (4, 11, 1), (12, 1, 0)]]
@pytest.mark.parametrize("row, prize", ROWS)
def test_row(row, prize): assert ticket(*row) == prize
"""


@pytest.mark.parametrize("tests", [f"{COPY}{SWEEP}ticket(a, b, c) == mine(a, b, c)", FROM_A_COPY])
def test_a_copy_of_the_code_among_the_tests_catches_nothing(tests):
    report = checked("ticket", TICKET, tests)
    assert (report.tests.status, report.mistakes.caught) == ("passed", 0)


def test_a_model_that_works_in_another_way_earns():
    model = "def mine(*row): return {(13, 7, 3): 10, (4, 6, 1): 10, (4, 11, 1): 5}.get(row, 0)"
    tests = f"{model}{SWEEP}ticket(a, b, c) == mine(a, b, c)"
    assert checked("ticket", TICKET, tests).mistakes.caught > 0


@pytest.mark.parametrize(
    ("tests", "is_told"),
    [
        ("def test_a(): assert ticket(4, 6, 1) == mine(4, 6, 1)", True),
        ("def test_a(): assert mine(4, 6, 1) == 10\ndef test_b(): assert ticket(4, 6, 1)", False),
    ],
)
def test_only_a_learner_who_compares_the_two_is_told_not_to(tests, is_told):
    report = checked("ticket", WITH_HELPERS, f"from ticket import ticket, mine\n{tests}")
    assert ("comparing the two" in (report.as_json()["mistakes"]["why"] or "")) == is_told


def test_a_helper_that_only_spells_an_input_or_an_answer_costs_nothing():
    plainly, helped = (
        checked("ticket", WITH_HELPERS, SWEEP + line).mistakes.caught
        for line in ("ticket(4, 11, 1) == 5", "ticket(*parsed('4 11 1')) == prize_called('five')")
    )
    assert helped == plainly > 0


@pytest.mark.parametrize(
    ("line", "most_added"), [("ticket(9, 1, 0) == 10", 1), ("ticket(n, 10 - n, 0) == 10", 20)]
)
def test_rows_do_not_dilute_a_wrong_test(line, most_added):
    wrong = "def test_wrong(): assert ticket(20, 1, 0) == 5\n"
    rows = f"import pytest\n@pytest.mark.parametrize('n', range(200))\ndef test_n(n): assert {line}"
    tests = checked("ticket", TICKET, TICKET_TESTS + wrong + rows).tests
    assert (tests.valid, tests.judged) == (3 + most_added, 4 + most_added)


def test_every_row_of_a_table_that_is_written_out_counts():
    rows = [*((n, 10) for n in range(30)), (30, 5)]
    tests = f"""
    import pytest
    from ticket import ticket
    @pytest.mark.parametrize("n, prize", {rows})
    def test_n(n, prize): assert ticket(n, 4, 6) == prize
    """
    judged = checked("ticket", TICKET, tests).tests
    assert (judged.valid, judged.judged) == (30, 31)
