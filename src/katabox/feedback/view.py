"""A report as a learner sees it. It is only data, so the terminal and the browser say the same."""

from typing import Any, NamedTuple

from katabox.judge.source.sources import Sources
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Place
from katabox.protocol.work import Work

from .browser_words import with_buttons
from .next_step import STEP_DONE, NextStep, Task, next_step
from .phrases import counted
from .report import AMBER, CODE, TEST, Problem, Report, Suggestion

SEE_ABOVE = "see above"
ALL_PASS = "All four verdicts pass. Well done!"


class Example(NamedTuple):
    code: str
    expected: str | None = None
    actual: str | None = None


class VerdictLine(NamedTuple):
    name: str
    status: str
    text: str


class View(NamedTuple):
    """Its text is not escaped, and may quote a learner's own."""

    kata: str
    light: str
    passed: bool
    headline: str
    verdicts: tuple[VerdictLine, ...]
    notes: tuple[str, ...]
    detail: str = ""
    place: Place | None = None
    example: Example | None = None
    printed: tuple[str, ...] = ()
    next_step: str = ""  # Empty when the headline says it.
    suggestions: tuple[str, ...] = ()
    advice: str | None = None  # The next step, in words that need no headline.

    def as_json(self) -> dict[str, Any]:
        return {name: plain(value) for name, value in self._asdict().items()}


def plain(value: Any) -> Any:
    """Return records as dictionaries, and other tuples as lists."""
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    return list(map(plain, value)) if isinstance(value, tuple) else value


def view_of(lesson: Lesson, report: Report, work: Work, *, in_browser: bool = False) -> View:
    step = next_step(lesson, report)
    headline = step.headline if step else ALL_PASS
    notes = notes_beside(report, step)
    verdicts = verdict_lines(report, step)
    view = View(report.kata, report.light, report.passed, headline, verdicts, notes)
    if step is None:
        return view._replace(suggestions=tuple(each.text for each in ideas_for(lesson, work)))
    problem = step.problem or Problem("")
    example = example_of(step, problem, work)
    is_their_line = problem.slip and step.detail and example and not problem.example
    view = view._replace(
        detail=f"{step.detail} This is the line:" if is_their_line else step.detail,
        place=(problem.slip and problem.slip.place) or problem.place,
        example=example,
        printed=tuple(printed_by(problem, report).splitlines()),
        next_step=next_step_words(step, report),
        advice=step.advice,
    )
    return for_the_browser(view) if in_browser else view


def ideas_for(lesson: Lesson, work: Work) -> list[Suggestion]:
    from .refactoring import suggestions

    return suggestions(lesson, work)


def notes_beside(report: Report, step: NextStep | None) -> tuple[str, ...]:
    """Leave out what the lead says already. A slip is itself why the tests catch so little."""
    if step is None:
        return tuple(report.tests.notes)
    said = step.headline + step.detail
    said += report.mistakes.why or "" if step.problem and step.problem.slip else ""
    return tuple(note for note in report.tests.notes if note not in said)


def example_of(step: NextStep, problem: Problem, work: Work) -> Example | None:
    """The call that goes wrong, or else the line to mend, unless the words quote it."""
    if problem.example:
        return Example(problem.example, problem.expected, problem.actual)
    line = problem.slip.source.strip() if problem.slip else ""
    if step.task is Task.MEND and problem.place and not line:
        line = Sources(work).line_at(problem.place)
    return Example(line) if line and f"`{line}`" not in step.headline + step.detail else None


def printed_by(problem: Problem, report: Report) -> str:
    """When the print itself is all that is wrong, its output is still worth seeing."""
    return problem.printed or next((p.printed for p in report.rules.problems if p.printed), "")


def next_step_words(step: NextStep, report: Report) -> str:
    if step.task is Task.TEST_A_MISTAKE and report.tests.own:
        return "Add a test that this wrong program would fail."
    return "" if step.advice in (step.headline, step.detail) else step.advice


def for_the_browser(view: View) -> View:
    return view._replace(
        headline=with_buttons(view.headline),
        detail=with_buttons(view.detail),
        next_step=with_buttons(view.next_step),
        advice=view.advice and with_buttons(view.advice),
        notes=tuple(map(with_buttons, view.notes)),
        verdicts=tuple(
            line._replace(text="" if line.text == SEE_ABOVE else with_buttons(line.text))
            for line in view.verdicts
        ),
    )


def verdict_lines(report: Report, step: NextStep | None) -> tuple[VerdictLine, ...]:
    texts = {
        "rules": rules_summary(report, step),
        "code": code_summary(report, step),
        "tests": tests_summary(report),
        "mistakes": mistakes_summary(report),
    }
    return tuple(VerdictLine(name, v.status, texts[name]) for name, v in report.verdicts.items())


def rules_summary(report: Report, step: NextStep | None) -> str:
    if not report.rules.problems:
        return "" if report.rules.could_run else "the code cannot be read"
    problem = report.rules.problems[0]
    return SEE_ABOVE if step and step.problem is problem else problem.message.partition(". ")[0]


def code_summary(report: Report, step: NextStep | None) -> str:
    code = report.code
    if not code.problems:
        return ""
    problem = code.problems[0]
    progress = f"{code.cases_right} of {code.cases_written} examples right"
    if step and step.problem is problem:
        is_on_its_way = step.headline == STEP_DONE and code.cases_right < code.cases_written
        return f"{progress} so far" if is_on_its_way else SEE_ABOVE
    if code.is_unwritten:
        return "not written yet"
    if problem.expected and "\n" not in str(problem.example):
        return f"{problem.example}; expected: {problem.expected}; actual: {problem.actual}"
    return progress if problem.expected and code.wrong_cases else problem.message


def tests_summary(report: Report) -> str:
    faults = [problem.fault for problem in report.tests.problems if problem.test]
    parts = [counted(report.tests.count, "test")]
    if TEST in faults:
        parts.append(f"{faults.count(TEST)} wrong")
    if CODE in faults:
        fate = "cannot run" if report.light == AMBER else "failing on your code"
        parts.append(f"{faults.count(CODE)} {fate}")
    return ", ".join(parts)


def mistakes_summary(report: Report) -> str:
    mistakes = report.mistakes
    if not mistakes.could_run:
        return "needs at least one valid test"
    if mistakes.problems:
        return "ran out of time"
    return f"your tests catch {mistakes.caught} of {mistakes.total}"
