"""What is worth telling of one report, and which lines it is about."""

from katabox.classroom.results import Grade
from katabox.classroom.students import Listing
from katabox.feedback.next_step import NextStep
from katabox.feedback.report import Problem, Report

MOST_TEST_PROBLEMS = 3


def findings(report: Report, step: NextStep | None = None) -> list[tuple[str, Problem]]:
    """Return each problem after its verdict's name, but not what the next step has said."""
    said = step.advice + (step.problem.message if step.problem else "") if step else ""
    found = [(name, p) for name in ("rules", "code") for p in report.verdicts[name].problems]
    if report.code.mistake:
        found.append(("code", Problem(f"It behaves as if {report.code.mistake}.")))
    # A test that fails because of the code only repeats the code's problem.
    of_tests = [p for p in report.tests.problems if p.fault == "test" or not report.code.problems]
    found += [("tests", problem) for problem in of_tests[:MOST_TEST_PROBLEMS]]
    if more := len(of_tests[MOST_TEST_PROBLEMS:]):
        found.append(("tests", Problem(f"And {more} more.")))
    found += [("tests", Problem(note)) for note in report.tests.notes[:MOST_TEST_PROBLEMS]]
    found += [("mistakes", problem) for problem in report.mistakes.problems]
    found += [("mistakes", Problem(why)) for why in [report.mistakes.why] if why]
    if (missed := report.mistakes.missed) and missed[0] not in said:
        text = f"A wrong program, in which {missed[0]}, passes all the tests."
        text += {1: "", 2: " So does one more."}.get(len(missed), f" So do {len(missed) - 1} more.")
        found.append(("mistakes", Problem(text)))
    return [(name, problem) for name, problem in found if problem.message not in said]


def marked_lines(grade: Grade, listing: Listing) -> set[int]:
    problems = (p for verdict in grade.report.verdicts.values() for p in verdict.problems)
    return {p.place.line for p in problems if p.place and p.place.file == listing.name}
