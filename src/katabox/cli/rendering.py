"""A report for people: one screen, led by the one thing to do next."""

import shutil
import sys
import textwrap

from katabox.console.terminal import harmless, styled
from katabox.judge.advice import Step
from katabox.judge.report import FAILED, PASSED, Problem, Report

COLOURS = {PASSED: "green", FAILED: "red"}
MARGIN = " " * 20
MOST_LISTED = 3
MOST_EXAMPLE_LINES = 10


def wrapped(text: str, first: str = "", rest: str = "") -> str:
    """Wrap for a terminal. Piped text keeps its lines whole, for whatever reads it."""
    width = min(shutil.get_terminal_size().columns - 1, 100) if sys.stdout.isatty() else 10_000
    return textwrap.fill(
        harmless(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def report_text(report: Report, step: Step | None, ending: str) -> str:
    if step is None:
        lines = [styled(f"{report.kata}: all four verdicts pass.", "green", bold=True)]
    else:
        lines = [styled(wrapped(f"{report.kata}, next: {step.advice}", rest="  "), bold=True)]
        lines += problem_lines(step.problem) if step.problem else []
    lines.append("")
    for name, verdict in report.verdicts.items():
        status = styled(verdict.status.ljust(7), COLOURS.get(verdict.status, "yellow"))
        details = "\n".join(wrapped(d, MARGIN, MARGIN) for d in summary(report, name, step))
        lines.append(f"  {name:9} {status} {details.lstrip()}".rstrip())
    lines += [wrapped(note, "  note: ", " " * 8) for note in first_few(report.tests.notes, 2)]
    return "\n".join([*lines, "", wrapped(ending)] if ending else lines)


def problem_lines(problem: Problem) -> list[str]:
    lines = [wrapped(problem.message, "  ", "  ")]
    example = harmless(problem.example or "").splitlines()
    if len(example) > MOST_EXAMPLE_LINES:
        example = [*example[:2], "...  # --json shows it whole", *example[3 - MOST_EXAMPLE_LINES :]]
    lines += [styled(f"    {line}", "cyan") for line in example]
    if problem.expected is not None:
        lines.append(wrapped(problem.expected, "    expected: ", " " * 14))
        lines.append(wrapped(str(problem.actual), "    actual:   ", " " * 14))
    return lines


def summary(report: Report, name: str, step: Step | None) -> list[str]:
    if name == "tests":
        return [tests_summary(report)]
    if name == "mistakes":
        return mistakes_summary(report)
    for problem in report.verdicts[name].problems[:1]:
        if step and (problem is step.problem or problem.message == step.advice):
            return ["see above"]
        if name == "code" and report.code.is_unwritten:
            return ["not written yet"]
        if problem.expected and "\n" not in str(problem.example):
            return [f"{problem.example}; expected: {problem.expected}; actual: {problem.actual}"]
        return [problem.message]
    return [] if report.verdicts[name].could_run else ["the code cannot be read"]


def tests_summary(report: Report) -> str:
    tests = report.tests
    faults = [problem.fault for problem in tests.problems if problem.test]
    parts = [f"{tests.count} {'test' if tests.count == 1 else 'tests'}"]
    if "test" in faults:
        parts.append(f"{faults.count('test')} wrong")
    if "code" in faults:
        parts.append(f"{faults.count('code')} failing on your code")
    return ", ".join(parts)


def mistakes_summary(report: Report) -> list[str]:
    mistakes = report.mistakes
    if not mistakes.could_run:
        return ["needs at least one valid test"]
    if mistakes.problems:
        return ["ran out of time"]
    caught = f"your tests catch {mistakes.caught} of {mistakes.total} common mistakes"
    return [caught, *first_few([f"missed: {name}" for name in mistakes.missed], MOST_LISTED)]


def first_few(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"and {len(lines) - most} more (--json lists them)"]
