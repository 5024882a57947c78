"""A report as a learner sees it. It is only data, so the terminal and the browser say the same."""

from typing import NamedTuple

from katabox.actions import action
from katabox.judge.differences import LinePair
from katabox.judge.findings import AMBER, CODE, GREEN, TEST, Kind
from katabox.judge.source.sources import Sources
from katabox.messages import Message, Span, code, joined, say
from katabox.packs.lesson import Lesson
from katabox.plural import counted
from katabox.protocol.facts import Cause, Place
from katabox.protocol.work import Work

from .next_step import NextStep, Task, next_step
from .phrases import shows
from .problems import in_brief
from .report import Problem, Report, Suggestion

# The page shows its verdicts beside the lead, so it has nothing to point up at.
SEE_ABOVE = Message(action("see above", ""))
PASSES = {
    "write": say("All four verdicts pass. Well done!"),
    "test": say("Your tests are right, and they catch enough wrong programs. Well done!"),
    "fix": say("Your test catches the bug, and you have fixed it. Well done!"),
}
NOT_JUDGED = say(" The light is not green only because of a test that is not judged.")
# "Mistakes failed" would read as mistakes of the learner's own.
LABELS = {"mistakes": "catching"}
MEANINGS = {
    "rules": "No printing or shortcuts?",
    "code": "Does it do the whole task?",
    "tests": "Are they right, and passing?",
    "mistakes": "Do your tests catch wrong programs?",
    "bug": "Does a test of yours show it?",
}


class Example(NamedTuple):
    code: str
    expected: str | None = None
    actual: str | None = None
    lines: tuple[LinePair, ...] = ()  # Of printed text. Show these in place of the two above.


class VerdictLine(NamedTuple):
    name: str
    status: str
    text: Message
    label: str = ""  # What a learner sees in place of the name.
    meaning: str = ""


class View(NamedTuple):
    """Its text is not escaped, and may quote a learner's own."""

    kata: str
    light: str
    passed: bool
    headline: Message
    verdicts: tuple[VerdictLine, ...]
    notes: tuple[Message, ...]
    detail: Message = Message()
    place: Place | None = None
    example: Example | None = None
    printed: tuple[str, ...] = ()
    next_step: Message = Message()  # Empty when the headline says it.
    suggestions: tuple[Message, ...] = ()
    has_hints: bool = True

    @property
    def names_the_file(self) -> bool:
        """Whether the headline opens with a place in the kata's file, and so names the kata."""
        match self.headline.parts:
            case (Span("place", where), *_):
                return where.startswith(f"{self.kata}.py")
        return False


def view_of(lesson: Lesson, report: Report, work: Work) -> View:
    step = next_step(lesson, report)
    headline = headline_of(report, step)
    notes = notes_beside(report, step)
    verdicts = verdict_lines(lesson, report, step)
    view = View(report.kata, report.light, report.passed, headline, verdicts, notes)
    view = view._replace(has_hints=report.terms.hints != "none")
    if step is None:
        ideas = ideas_for(lesson, report, work)
        return view._replace(suggestions=tuple(each.text for each in ideas))
    problem = step.problem or Problem(Message())
    example = example_of(step, problem, work)
    is_their_line = problem.slip and step.detail and not (problem.example or problem.lines)
    return view._replace(
        detail=step.detail + say(" This is the line:")
        if is_their_line and example
        else step.detail,
        place=place_to_change(problem),
        example=example,
        printed=() if problem.lines else tuple(printed_by(problem, report).splitlines()),
        next_step=Message() if step.is_repeated else step.briefly or step.advice,
    )


def place_to_change(problem: Problem) -> Place | None:
    error = problem.error_info
    unwritten = error.place if error and error.cause is Cause.UNWRITTEN else None
    return (problem.slip and problem.slip.place) or unwritten or problem.place


def headline_of(report: Report, step: NextStep | None) -> Message:
    if step:
        return step.headline
    return PASSES[report.terms.task] + (NOT_JUDGED if report.light != GREEN else "")


def ideas_for(lesson: Lesson, report: Report, work: Work) -> list[Suggestion]:
    """Only for code that passes, and that the learner wrote."""
    if not (report.passed and report.terms.task == "write"):
        return []
    from .refactoring import suggestions

    return suggestions(lesson, work)


def notes_beside(report: Report, step: NextStep | None) -> tuple[Message, ...]:
    """Leave out what the lead says already. A slip is itself why the tests catch so little."""
    uncounted = () if "rules" in report.counted else (p.message for p in report.rules.problems)
    if step is None:
        return (*report.tests.notes, *uncounted)
    has_a_slip = step.problem and step.problem.slip
    remarks = [remark for remark in report.tests.remarks if not step.has_told(remark)]
    if step.task is not Task.TEST_A_MISTAKE:  # Other inputs are not what is needed now.
        remarks = [remark for remark in remarks if remark.kind is not Kind.EASY_INPUTS]
    return tuple(remark.text for remark in remarks if not (remark.is_why and has_a_slip))


def example_of(step: NextStep, problem: Problem, work: Work) -> Example | None:
    """The call that goes wrong, or else the line to mend, unless the words quote it."""
    if problem.example:
        return Example(problem.example, problem.expected, problem.actual, problem.lines)
    if problem.lines and problem.outcome and problem.outcome.last:
        return Example(problem.outcome.last.text, lines=problem.lines)
    line = problem.slip.source.strip() if problem.slip else ""
    if step.task in (Task.MEND, Task.FILL_A_BLANK) and problem.place and not line:
        line = Sources(work).line_at(problem.place)
    return Example(line) if line and not shows(step.headline + step.detail, code(line)) else None


def printed_by(problem: Problem, report: Report) -> str:
    """When the print itself is all that is wrong, its output is still worth seeing."""
    return problem.printed or next((p.printed for p in report.rules.problems if p.printed), "")


def verdict_lines(lesson: Lesson, report: Report, step: NextStep | None) -> tuple[VerdictLine, ...]:
    texts = {
        "rules": rules_summary(report, step),
        "code": code_summary(report, step),
        "tests": tests_summary(report),
        "mistakes": mistakes_summary(report),
        "bug": say(
            "no test of yours shows it yet" if report.hides_the_bug else "your test shows it"
        ),
    }
    meanings = MEANINGS | ({"rules": "No forbidden shortcuts?"} if lesson.may_print else {})
    return tuple(
        VerdictLine(name, verdict.status, texts[name], LABELS.get(name, name), meanings[name])
        for name, verdict in report.counted.items()
    )


def rules_summary(report: Report, step: NextStep | None) -> Message:
    if not report.rules.problems:
        return Message() if report.rules.could_run else say("the code cannot be read")
    problem = report.rules.problems[0]
    return SEE_ABOVE if step and step.problem is problem else in_brief(problem)


def code_summary(report: Report, step: NextStep | None) -> Message:
    verdict = report.code
    if not verdict.problems:
        return Message()
    problem, right, written = verdict.problems[0], verdict.cases_right, verdict.cases_written
    progress = say("{right} of {written} examples right", right=right, written=written)
    if step and step.problem is problem:
        return progress + say(" so far") if step.is_step_done and right < written else SEE_ABOVE
    if verdict.is_unwritten:
        template = "`{name}` is not written yet" if verdict.unwritten else "not written yet"
        return say(template, name=verdict.unwritten)
    if problem.expected and not problem.lines and "\n" not in str(problem.example):
        return say("{example}; expected: {expected}; actual: {actual}", **problem._asdict())
    return progress if problem.expected and verdict.wrong_cases else problem.message


def tests_summary(report: Report) -> Message:
    of_a_test = [problem for problem in report.tests.problems if problem.test]
    faults = [problem.fault for problem in of_a_test if not problem.is_blank]
    blanks = len(of_a_test) - len(faults)
    wrong, failing = faults.count(TEST), faults.count(CODE)
    fate = "{count} cannot run" if report.light == AMBER else "{count} failing on your code"
    parts = [wrong and say("{count} wrong", count=wrong), failing and say(fate, count=failing)]
    parts.append(blanks and say("{count} with a blank", count=blanks))
    doubts = faults.count(None)
    parts.append(doubts and say("{count} in doubt", count=doubts))
    return joined([counted(report.tests.count, "test"), *parts], ", ")


def mistakes_summary(report: Report) -> Message:
    mistakes = report.mistakes
    if not mistakes.could_run:
        return say("needs at least one valid test")
    if mistakes.problems:
        return say("ran out of time")
    caught = say(
        "your tests catch {caught} of {programs}",
        caught=mistakes.caught,
        programs=counted(mistakes.total, "wrong program"),
    )
    if not mistakes.may_miss:
        return caught
    if mistakes.caught >= mistakes.needed and not mistakes.has_own_test:
        return say("needs a test of your own")
    return caught + say(", and need {needed}", needed=mistakes.needed)
