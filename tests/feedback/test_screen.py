"""Every kind of report fits a terminal of 60 by 24."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from katabox.cli.report import WATCHS_ROWS, fitted, report_parts, report_text
from katabox.feedback.view import Example, VerdictLine, View
from katabox.messages import Message
from tests.checking import TICKET, TICKET_TESTS, WRONG_TICKET, check, lesson, work_of
from tests.feedback.helpers import assert_fits, file_of_tests

pytestmark = pytest.mark.usefixtures("small_screen")

SQUIRREL = "successful_squirrel_party"
NOISY = TICKET.replace("    if", "    print('\\x1b[2J\\t漢字' * 40 + '\\nmore' * 40)\n    if")
OUTSIDE = [f"assert ticket({n}, 0.5, 0)" for n in range(20)]
WRONG = [f"assert ticket({n}, 0, 0) == 7, '\\x1b[2J' * 99" for n in range(20)]
UNTIDY = TICKET.replace("    if", "    a = 1\n    b = 2\n    c = (x == 1) == True\n    if")
LADDER = lesson("word_ladder")
KINDS = {
    "untouched": (SQUIRREL, lesson(SQUIRREL).starter, None, "README.md"),
    "no parameters": ("ticket", lesson("ticket").starter, None, "Add the parameters"),
    "syntax": ("ticket", f"def ticket({'a, ' * 90}", None, "line 1"),
    "no files": ("ticket", False, False, "is missing"),
    "red": ("ticket", WRONG_TICKET, TICKET_TESTS, "ticket(12, 1, 0) gives 5"),
    "wrong tests": ("ticket", NOISY, file_of_tests("ticket", *OUTSIDE, *WRONG), "is wrong"),
    "printing": ("ticket", NOISY.replace("== 10", ">= 10"), TICKET_TESTS, "It printed"),
    "only printing": ("ticket", NOISY, TICKET_TESTS, "print"),
    "an error": ("ticket", "def ticket(a, b, c): raise KeyError('long ' * 999)", None, "KeyError"),
    "an accident": ("ticket", "def ticket(a, b, c): input()", None, "input()"),
    "a huge answer": (
        "fizzbuzz",
        "def fizzbuzz(n): return 'Fizz' * (1 if n == 9 else 999)",
        None,
        "actual",
    ),
    "a long example": (LADDER.id, LADDER.source("the wrong player wins"), None, "game.result"),
    "a survivor": (
        "ticket",
        TICKET,
        file_of_tests("ticket", *OUTSIDE, "assert ticket(4, 6, 1)"),
        "wrong program",
    ),
    "a pass": ("ticket", UNTIDY, TICKET_TESTS, "All four"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_report_fits_and_keeps_what_matters(kind):
    kata_id, code, tests, essential = KINDS[kind]
    work = work_of(kata_id, code, tests)
    report = check(lesson(kata_id), work)
    for is_watched, rows in ((False, 22), (True, 20)):
        screen = report_text(lesson(kata_id), report, work, is_watched=is_watched)
        assert_fits(screen, rows - 4 * report.passed)
        assert screen.startswith(f"[{report.light.upper()}] {kata_id}")
        assert essential in " ".join(screen.split())
        assert "ab, bc, ac" not in screen  # The reference may be sealed.
        assert all(f"  {name} " in screen for name in ("rules", "code", "tests", "catching"))


PIECES = st.sampled_from(["word ", "x" * 70, "漢字", "\x1b[2J", "\n", "\t", "`a b`", "'", "\r"])
TEXT = st.lists(st.tuples(PIECES, st.integers(1, 30)), max_size=4).map(
    lambda runs: "".join(piece * times for piece, times in runs)
)
TEXTS = st.lists(TEXT, max_size=5).map(tuple)


@given(st.tuples(*[TEXT] * 7), TEXTS, TEXTS)
def test_any_words_at_all_fit(words, printed, notes):
    headline, detail, code, expected, actual, next_step, summary = words
    verdicts = (VerdictLine("mistakes", "skipped", summary, "catching"),) * 4
    view = View(SQUIRREL, "green", False, Message(headline), verdicts, notes, detail)._replace(
        example=Example(code, expected, actual), printed=printed, next_step=next_step
    )
    assert_fits(fitted(lambda room: report_parts(view, room), WATCHS_ROWS), rows=20)
