"""What hints are about, so that they can be counted, and stay in view until it is done.

A topic is a goal, such as making one test pass, then a tab, then the facts behind its first hint.
It is made of facts and never of sentences, so it outlasts a change of wording.
"""

from collections.abc import Iterator

from katabox.judge.findings import AMBER, TEST, Kind
from katabox.packs.lesson import Lesson

from .next_step import NextStep, Task, next_step
from .report import Problem, Report

SYNTAX_ERRORS = (Kind.SYNTAX, Kind.INDENTATION)


def topic_of(lesson: Lesson, report: Report, step: NextStep, facts: str) -> str:
    return f"{goal_of(lesson, report, step)}\t{facts}"


def is_open(topic: str, lesson: Lesson, report: Report) -> bool:
    """Whether the hints on this topic are still wanted. Half-typed work cannot say, so they are."""
    step, goal = next_step(lesson, report), topic.partition("\t")[0]
    if step is None:
        return False
    if goal == goal_of(lesson, report, step) or goal in goals_in(lesson, report):
        return True
    task, *facts = goal.split("|")
    if task != Task.MEND.name:
        return report.light == AMBER or report.code.is_broken or has_no_valid_test(report)
    is_a_syntax_error = any(kind.name in facts[:1] for kind in SYNTAX_ERRORS)
    problems = [*report.code.problems, *report.tests.problems]
    return not is_a_syntax_error and any(problem.kind in SYNTAX_ERRORS for problem in problems)


def has_no_valid_test(report: Report) -> bool:
    return not report.tests.valid and not report.code.problems


def goal_of(lesson: Lesson, report: Report, step: NextStep) -> str:
    match step.task:
        case Task.MEND if step.problem:
            return mending(step.problem)
        case Task.TEST_THE_CODE:
            return key_of(step.task.name, report.code.problems[0].example)
        case Task.TEST_A_MISTAKE if report.mistakes.missed:
            return catching(lesson, report.mistakes.missed[0])
    return key_of(step.task.name, step.problem and step.problem.test)


def goals_in(lesson: Lesson, report: Report) -> Iterator[str]:
    """Yield all that is still to do, though something else may have to come first."""
    for verdict in report.counted.values():
        yield from map(mending, verdict.problems)
    for problem in report.tests.problems:
        task = Task.MEND_TEST if problem.fault == TEST else Task.MAKE_PASS
        yield key_of((Task.FILL_A_BLANK if problem.is_blank else task).name, problem.test)
    if report.code.problems and not report.tests.own_red:
        yield key_of(Task.TEST_THE_CODE.name, report.code.problems[0].example)
    if report.hides_the_bug:
        yield Task.FIND_THE_BUG.name
    yield from (catching(lesson, mistake) for mistake in report.mistakes.missed)


def mending(problem: Problem) -> str:
    kind = problem.kind or problem.flaw or (problem.slip and problem.slip.kind)
    return key_of(Task.MEND.name, kind and kind.name, problem.test, *(problem.place or ()))


def catching(lesson: Lesson, mistake: str) -> str:
    number = lesson.exercise.rules.index(lesson.rule_of(mistake)) + 1
    return key_of(Task.TEST_A_MISTAKE.name, number)


def problem_key(problem: Problem) -> str:
    """A test that is changed, and is then wrong in another way, is a new topic."""
    error, outcome, place = problem.error_info, problem.outcome, problem.place
    return key_of(
        problem.kind and problem.kind.name,
        problem.flaw and problem.flaw.name,
        *problem.about,
        *(place or ()),
        *((error.cause.name, error.error, error.name) if error else ()),
        *(outcome.last or () if outcome else ()),
        *(outcome.comparison[:3] if outcome and outcome.comparison else ()),
    )


def key_of(*facts: object) -> str:
    return "|".join(str(fact).replace("\t", " ") for fact in facts if fact)
