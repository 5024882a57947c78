"""What is worth telling of one report, and which lines it is about."""

from collections.abc import Sequence

from katabox.classroom.plan import Listing
from katabox.classroom.results import Grade
from katabox.feedback.next_step import NextStep, wrong_program
from katabox.feedback.report import Problem, Report
from katabox.judge.findings import TEST
from katabox.messages import Message, from_markdown, say

MOST_TEST_PROBLEMS = 3


def findings(report: Report, step: NextStep | None = None) -> list[tuple[str, Problem]]:
    """Return each problem after its verdict's name, but not what the next step has said."""
    tests, mistakes = report.tests, report.mistakes
    told = [remark for remark in tests.remarks if step and step.has_told(remark)]
    found = [(name, p) for name in ("rules", "code") for p in report.verdicts[name].problems]
    if report.code.mistake:
        text = say("It behaves as if {mistake}.", mistake=from_markdown(report.code.mistake))
        found.append(("code", Problem(text)))
    # A test that fails because of the code only repeats the code's problem.
    of_tests = [p for p in tests.problems if p.fault == TEST or not report.code.problems]
    found += [("tests", problem) for problem in of_tests[:MOST_TEST_PROBLEMS]]
    if more := len(of_tests[MOST_TEST_PROBLEMS:]):
        found.append(("tests", Problem(say("And {more} more.", more=more))))
    remarks = [remark for remark in tests.remarks[:MOST_TEST_PROBLEMS] if remark not in told]
    found += [("tests", Problem(remark.text)) for remark in remarks]
    found += [("mistakes", problem) for problem in mistakes.problems]
    if mistakes.why and not any(remark.is_why for remark in told):
        found.append(("mistakes", Problem(mistakes.why)))
    found += [("bug", problem) for problem in (report.bug.problems if report.bug else [])]
    if mistakes.missed and not (step and step.mistake):
        found.append(("mistakes", Problem(survivors(mistakes.missed))))
    return [(name, problem) for name, problem in found if not step or problem != step.problem]


def survivors(missed: Sequence[str]) -> Message:
    first, *others = missed
    text = say("{program:capital}, passes all the tests.", program=wrong_program(first))
    more = {0: "", 1: " So does one more."}.get(len(others), " So do {count} more.")
    return text + say(more, count=len(others))


def marked_lines(grade: Grade, listing: Listing) -> set[int]:
    problems = (p for verdict in grade.report.verdicts.values() for p in verdict.problems)
    return {p.place.line for p in problems if p.place and p.place.file == listing.name}
