"""The tutorial's next step. It follows from the files and their report, so nothing is stored."""

import ast
from functools import cache

from katabox.feedback.next_step import NextStep, Task, next_step
from katabox.feedback.report import Report
from katabox.judge.findings import GREEN, TEST
from katabox.judge.source.sources import Function, Sources
from katabox.packs.lesson import Lesson, lesson_of
from katabox.protocol.work import Work, is_test_file

from . import TUTORIAL, script
from .exercise import EVERYONE_RIDES
from .script import CODE_FILE, TEST_FILE, TutorialStep


@cache
def tutorial_lesson() -> Lesson:
    return lesson_of(TUTORIAL)


def is_tutorial(lesson: Lesson) -> bool:
    """A pack may have a kata of its own with this id."""
    return lesson.id == TUTORIAL.id and lesson == tutorial_lesson()


def step_of(report: Report, work: Work) -> TutorialStep:
    return TutorialState(report, work).step()


def first_step() -> TutorialStep:
    """What the starting files give, without a check."""
    return script.A_TEST


class TutorialState:
    def __init__(self, report: Report, work: Work) -> None:
        self.report, self.sources = report, Sources(work)
        self.missed = report.mistakes.missed
        self.tests_a_short_person = (
            report.mistakes.could_run and EVERYONE_RIDES.name not in self.missed
        )

    def step(self) -> TutorialStep:
        advice = next_step(tutorial_lesson(), self.report)
        if advice is None:
            return script.REFACTOR if self.has_an_if() else script.COMMIT
        if self.has_no_tests_yet():
            return script.A_TEST
        return self.planned_step(advice) or self.detour(advice)

    def has_no_tests_yet(self) -> bool:
        tests = self.sources.tests
        is_blank = all(isinstance(n, ast.Import | ast.ImportFrom) for n in statements_of(tests))
        is_sound = not (self.sources.unreadable or self.report.slips or self.report.code.is_broken)
        return TEST_FILE in tests and is_blank and is_sound

    def has_an_if(self) -> bool:
        functions = [n for n in statements_of(self.sources.code) if isinstance(n, Function)]
        nodes = (node for f in functions if f.name == "can_ride" for node in ast.walk(f))
        return any(isinstance(node, ast.If | ast.IfExp) for node in nodes)

    def planned_step(self, advice: NextStep) -> TutorialStep | None:
        code, tests = self.report.code, self.report.tests
        if self.report.rules.problems or not tests.own:
            return None
        if advice.task is Task.MAKE_PASS and self.tests_a_short_person:
            is_on_course = code.is_unwritten or self.always_says_yes()
            return script.RED_AGAIN if is_on_course else None
        if advice.task is Task.MAKE_PASS:
            return script.RED if code.is_unwritten else None
        is_for_a_test = advice.task in (Task.TEST_THE_CODE, Task.TEST_A_MISTAKE)
        if not (is_for_a_test and self.report.light == GREEN and self.missed):
            return None
        return script.BY_SURVIVOR[self.missed[0]] if self.tests_a_short_person else script.GREEN

    def always_says_yes(self) -> bool:
        """As step 2 leaves it, and not by a slip in a comparison."""
        return self.report.code.mistake == EVERYONE_RIDES.name and not any(
            isinstance(node, ast.Compare) for node in self.sources.nodes(CODE_FILE)
        )

    def detour(self, advice: NextStep) -> TutorialStep:
        """Stay on the step that went wrong, and show what its file should look like."""
        problem = advice.problem
        is_in_tests = problem and problem.place and is_test_file(problem.place.file)
        if problem and (problem.fault == TEST or (is_in_tests and not problem.fault)):
            step = self.way_back_in_tests(advice)
        else:
            step = self.way_back_in_code()
        return step._replace(text=(script.WRONG_TURN,), is_detour=True)

    def way_back_in_tests(self, advice: NextStep) -> TutorialStep:
        code, problem = self.report.code, advice.problem
        if code.is_unwritten and not self.report.tests.own:
            return script.A_TEST._replace(task=script.rewrite(TEST_FILE))
        is_early = code.is_unwritten or self.always_says_yes()
        step = script.GREEN if is_early else script.AT_THE_LIMIT
        last = problem and problem.outcome and problem.outcome.last
        if problem and last and last.gives and str(problem.test).isidentifier():
            mended = f"def {problem.test}():\n    assert {last.text} is {last.gives}"
            return step._replace(task=script.MEND_THAT_TEST, code=mended)
        return step._replace(task=script.MEND_THE_TESTS, code=f"{script.IMPORT}\n\n{step.code}")

    def way_back_in_code(self) -> TutorialStep:
        if not self.tests_a_short_person:
            return script.RED
        return script.RED_AGAIN if self.missed or self.has_an_if() else script.REFACTOR


def statements_of(files: dict[str, ast.Module]) -> list[ast.stmt]:
    return [statement for tree in files.values() for statement in tree.body]
