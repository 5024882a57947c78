"""Giving each problem of a failed check the slip behind it, and what its call printed."""

import re
from contextlib import suppress

from katabox.judge.asking import Asking
from katabox.judge.failures import Failure
from katabox.judge.source.tests_source import TestFiles
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.observations import lines_of
from katabox.protocol.requests import TraceCall
from katabox.protocol.work import Work

from .follow import SECONDS, followed
from .report import CODE, Flaw, Problem, Report, Slip, SlipKind
from .slips.classes import misspelt_init, self_in_a_test
from .slips.errors import slip_in_error
from .slips.files import TOO_TANGLED, File
from .slips.hiding import defined_twice
from .slips.in_code import slip_behind, wrong_type
from .slips.in_tests import sides_of, slip_in_test
from .slips.misspelt import slip_in_syntax
from .slips.places import Places

MOST_EXPLAINED = 20
SAFE_TO_REPEAT = (Cause.ERROR, Cause.FLOOD)
WHY_NO_TEST = (SlipKind.HIDDEN_NAME, SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)
ABOUT_ONE_CALL = (SlipKind.RUN_TIME_ERROR, SlipKind.WRONG_TYPE, SlipKind.DEBUGGING)


def explain(files: TestFiles, report: Report, work: Work, nearby: Work) -> Asking[None]:
    """The verdicts stand, whether or not they can be explained."""
    with suppress(*TOO_TANGLED):
        yield from add_slips(files, report, work, nearby)


def add_slips(files: TestFiles, report: Report, work: Work, nearby: Work) -> Asking[None]:
    explaining, code, tests = Explaining(files, report), report.code, report.tests
    lacks_code = code.is_unwritten or explaining.is_as_started
    places = Places(files.lesson, files.sources, lacks_code, code_fails=bool(code.problems))
    astray = places.misplaced(work, nearby)
    report.slips[:0] = astray.values()
    if code.problems:
        first = code.problems[0]
        code.problems[0] = better = yield from explaining.in_code(first)
        same = [case for case, problem in code.wrong_cases.items() if problem == first]
        code.wrong_cases |= dict.fromkeys(same, better)
    tests.problems[:MOST_EXPLAINED] = map(explaining.in_tests, tests.problems[:MOST_EXPLAINED])
    yield from explaining.show_a_print()
    found = [problem.slip for problem in [*code.problems, *tests.problems] if problem.slip]
    report.slips = list(dict.fromkeys([*found, *report.slips]))
    # A note on a file's name says less than the slip about it does.
    plainer = tuple(f"{file} is not run" for file in astray)
    plainer += tuple(f"{file.rpartition('/')[0]}/ looks like an older" for file in astray)
    tests.notes = [note for note in tests.notes if not note.startswith(plainer)]
    tests.notes[:0] = [slip.text for slip in astray.values()]


def told(problem: Problem, slip: Slip | None, lead: str | None = None) -> Problem:
    """Add the slip's words to the message, or to a lead that takes its place."""
    if slip is None:
        return problem
    lead = problem.message if lead is None else lead
    has_the_place = re.search(rf"{re.escape(str(slip.place))}\b", lead)
    words = slip._replace(place=None).text if has_the_place else slip.text
    return problem._replace(message=f"{lead} {words}", slip=slip, place=problem.place or slip.place)


class Explaining:
    def __init__(self, files: TestFiles, report: Report) -> None:
        self.files, self.report = files, report
        self.lesson, self.sources = files.lesson, files.sources
        code = self.sources.work.get(self.lesson.code_file, b"").decode(errors="replace")
        self.is_as_started = code.split() in ([], self.lesson.starter.split())

    def in_code(self, problem: Problem) -> Asking[Problem]:
        lesson, sources, error_info = self.lesson, self.sources, problem.error_info
        if problem in sources.unreadable.values():
            return self.in_syntax(problem)
        if problem.example is None or problem.flaw is Flaw.UNWRITTEN:
            slip = slip_in_error(lesson, sources, error_info) if error_info else None
            has_paused = error_info and error_info.cause is Cause.DEBUGGER
            lead = f"{lesson.code_file} cannot be imported." if has_paused else None
            return told(problem, slip or self.in_definitions(), lead)
        ending = yield from self.looked_at_again(problem.example, error_info)
        expected = problem.expected if problem.flaw in (Flaw.TYPE, Flaw.ANSWER) else None
        is_explained = problem.flaw in (Flaw.CHANGED, Flaw.METHOD)
        slip = None if is_explained else slip_behind(lesson, sources, ending, expected)
        lead = "Your code returns None here." if problem.flaw is Flaw.NONE else None
        return told(problem, slip, lead)._replace(printed=ending.printed_last)

    def in_definitions(self) -> Slip | None:
        file = File(self.lesson.code_file, self.sources)
        is_read = file.name in self.sources.code
        return defined_twice(self.lesson, self.sources) or (
            misspelt_init(file) if is_read else None
        )

    def looked_at_again(self, example: str, error_info: ErrorInfo | None) -> Asking[Traced]:
        """Cases run too fast to keep their values and output, so this one is run once more."""
        if error_info is None or error_info.cause in SAFE_TO_REPEAT:
            task = TraceCall(tuple(lines_of(example)), SECONDS, has_steps=False)
            again = (yield from followed(self.lesson, self.sources, task)).ending
            if (again.error_info and again.error_info.place) == (error_info and error_info.place):
                return again
        return Traced(0, error_info=error_info)

    def show_a_print(self) -> Asking[None]:
        """A print's output is shown even where no failing call has any."""
        rules, code, tests = self.report.rules, self.report.code, self.report.tests
        is_shown = any(problem.printed for problem in [*code.problems, *tests.problems])
        if rules.problems and not (is_shown or code.problems):
            task = TraceCall(
                tuple(lines_of(self.lesson.written_cases[0])), SECONDS, has_steps=False
            )
            ending = (yield from followed(self.lesson, self.sources, task)).ending
            rules.problems[0] = rules.problems[0]._replace(printed=ending.printed)

    def in_syntax(self, problem: Problem) -> Problem:
        slip = slip_in_syntax(self.sources, problem.place.file) if problem.place else None
        return told(problem, slip, f"{problem.message.partition(' error: ')[0]} error.")

    def in_tests(self, problem: Problem) -> Problem:
        if problem._replace(fault=None) in self.sources.unreadable.values():
            return self.in_syntax(problem)
        if problem.outcome is None and problem.error_info:
            return told(problem, slip_in_error(self.lesson, self.sources, problem.error_info))
        if problem.outcome is None:
            return self.without_a_test(problem) if self.report.tests.has_no_test else problem
        failure = Failure(problem.outcome, self.files)
        if problem.fault == CODE:
            problem = problem._replace(printed=problem.outcome.printed)
            return told(problem, self.behind_a_right_test(failure))
        file, *path = str(problem.test_id).partition("[")[0].split("::")
        test = self.files.find(file, *path) if failure.place is None else None
        slip = self_in_a_test(File(file, self.sources), test) if test else None
        slip = slip or slip_in_test(failure, self.report.slips)
        is_only_the_form = slip and slip.kind is SlipKind.RAISES_TOO_EARLY
        lead = f"{problem.test} expects an error in the wrong way." if is_only_the_form else None
        return told(problem, slip, lead)

    def without_a_test(self, problem: Problem) -> Problem:
        in_files = (s for kind in WHY_NO_TEST for s in self.report.slips if s.kind is kind)
        slip = next((slip for slip in in_files if slip.place), None)
        return told(problem, slip, "None of your tests checks your code yet.")

    def behind_a_right_test(self, failure: Failure) -> Slip | None:
        error_info, problems = failure.outcome.error_info, self.report.code.problems
        in_code = problems[0].slip if problems else None
        if error_info is None or error_info.cause is Cause.UNWRITTEN:
            return in_code if error_info else None
        if error_info.cause is not Cause.ASSERTION:
            if error_info.place and error_info.place.file in self.sources.code:
                return slip_behind(
                    self.lesson, self.sources, Traced(0, error_info=error_info), None
                )
            is_general = in_code and in_code.kind is not SlipKind.RUN_TIME_ERROR
            in_test = slip_in_error(self.lesson, self.sources, error_info)
            return in_code if is_general and error_info.cause is not Cause.DEBUGGER else in_test
        if in_code and in_code.kind not in ABOUT_ONE_CALL:
            return in_code
        if failure.place is None or failure.place.file not in self.sources.trees:
            return None
        got, wanted = sides_of(failure, File(failure.place.file, self.sources))
        is_known = in_code and in_code.kind is SlipKind.WRONG_TYPE and f"`{got}`" in in_code.cause
        return in_code if is_known else wrong_type(self.sources, wanted, got, None)
