"""Giving each problem of a failed check the slip behind it, and what its call printed."""

import ast
from contextlib import suppress

from katabox.judge.asking import Asking
from katabox.judge.differences import Difference, LinePair
from katabox.judge.failure import FailedTest
from katabox.judge.findings import CODE, Flaw, Kind
from katabox.judge.source.sources import last_name
from katabox.judge.source.tests_source import TestFiles
from katabox.messages import Message, code, joined, say
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause, ErrorInfo, Outcome, Place
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.program import Output
from katabox.protocol.requests import TraceCall
from katabox.protocol.work import Work

from .follow import SECONDS, followed
from .phrases import function_at, not_written, shows, whole_file
from .problems import in_brief
from .report import Problem, Report, Slip, SlipKind
from .slips.classes import endless_items, missing_member, misspelt_init
from .slips.failing_code import defined_twice, slip_behind, wrong_type
from .slips.failing_tests import self_in_a_test, sides_of, slip_in_test
from .slips.not_python import not_python
from .slips.runtime_errors import slip_in_error
from .slips.source_file import TOO_TANGLED, SourceFile, spans
from .slips.stray_files import StrayFiles
from .slips.syntax_errors import slip_in_syntax
from .suggested_tests import error_expected_by

MOST_EXPLAINED = 20
UNREADABLE = (Kind.MERGE_CONFLICT, Kind.NOT_UTF8, Kind.TOO_LARGE, Kind.TOO_DEEP, Kind.NOT_PYTHON)
MISSPELT = (Kind.SYNTAX, Kind.INDENTATION)
SAFE_TO_REPEAT = (Cause.ERROR, Cause.FLOOD)
WHY_NO_TEST = (SlipKind.HIDDEN_NAME, SlipKind.NEVER_RUNS, SlipKind.COMPARES_NOTHING)
ABOUT_ONE_CALL = (SlipKind.RUN_TIME_ERROR, SlipKind.WRONG_TYPE, SlipKind.DEBUGGING)


def misplaced(files: TestFiles, report: Report, work: Work, nearby: Work) -> dict[str, Slip]:
    """Return a slip for each file that holds work where a check does not look for it."""
    lesson, sources = files.lesson, files.sources
    written = sources.work.get(lesson.code_file, b"").split()
    lacks_code = report.code.is_unwritten or written in ([], lesson.starter.encode().split())
    with suppress(*TOO_TANGLED):
        strays = StrayFiles(lesson, sources, lacks_code, code_fails=bool(report.code.problems))
        found = strays.misplaced(work, nearby)
        return {name: slip for name, slip in found.items() if name not in lesson.given_files}
    return {}


def explain(files: TestFiles, report: Report) -> Asking[None]:
    """The verdicts stand, whether or not they can be explained."""
    with suppress(*TOO_TANGLED):
        yield from add_slips(files, report)


def add_slips(files: TestFiles, report: Report) -> Asking[None]:
    causes, code, tests = Causes(files, report), report.code, report.tests
    if code.problems and (code.is_broken or not report.hides_the_bug):
        first = code.problems[0]
        code.problems[0] = better = yield from causes.in_code(first)
        same = [case for case, problem in code.wrong_cases.items() if problem == first]
        code.wrong_cases |= dict.fromkeys(same, better)
    tests.problems[:MOST_EXPLAINED] = map(causes.in_tests, tests.problems[:MOST_EXPLAINED])
    yield from causes.show_a_print()
    found = [problem.slip for problem in [*code.problems, *tests.problems] if problem.slip]
    report.slips = list(dict.fromkeys([*found, *report.slips]))


def told(problem: Problem, slip: Slip | None, lead: Message | None = None) -> Problem:
    """Add the slip's words to the message, or to a lead that takes its place."""
    if slip is None:
        return problem
    lead = problem.message if lead is None else lead
    has_the_place = slip.place and shows(lead, slip.place)
    words = slip._replace(place=None).text if has_the_place else slip.text
    message = joined([lead, words])
    return problem._replace(message=message, slip=slip, place=problem.place or slip.place)


def compared_output(lesson: Lesson, outcome: Outcome) -> tuple[LinePair, ...]:
    """Pair the lines of what a failing test expects to be printed with those that were."""
    compared = outcome.comparison
    if not (
        compared and compared.operator == "==" and (lesson.is_program or lesson.exercise.prints)
    ):
        return ()
    is_reversed = outcome.last and outcome.last.gives == compared.right
    try:
        got, wanted = (ast.literal_eval(str(side)) for side in (compared.left, compared.right))
    except (SyntaxError, ValueError):  # It was too long to keep whole.
        return ()
    if not (isinstance(got, str) and isinstance(wanted, str) and "\n" in got + wanted):
        return ()
    got, wanted = (wanted, got) if is_reversed else (got, wanted)
    right, given = (Seen(Output(text, lesson.ignore)) for text in (wanted, got))
    return tuple(Difference([], [right], given).line_by_line())


class Causes:
    def __init__(self, files: TestFiles, report: Report) -> None:
        self.files, self.report = files, report
        self.lesson, self.sources = files.lesson, files.sources

    def in_code(self, problem: Problem) -> Asking[Problem]:
        lesson, sources, error_info = self.lesson, self.sources, problem.error_info
        if problem.kind in UNREADABLE:
            return problem
        if problem.kind in MISSPELT:
            return self.in_syntax(problem)
        if problem.flaw is Flaw.UNWRITTEN:
            self.report.code.unwritten = function_at(sources, problem.place)
            problem = problem._replace(message=not_written(sources, problem.place))
        if problem.example is None or problem.flaw is Flaw.UNWRITTEN:
            slip = slip_in_error(lesson, sources, error_info) if error_info else None
            has_paused = error_info and error_info.cause is Cause.DEBUGGER
            paused = say("{file} cannot be imported.", file=whole_file(lesson.code_file))
            return told(problem, slip or self.in_definitions(), paused if has_paused else None)
        ending = yield from self.looked_at_again(problem.example, error_info)
        expected = problem.expected if problem.flaw in (Flaw.TYPE, Flaw.ANSWER) else None
        is_explained = problem.flaw in (Flaw.CHANGED, Flaw.METHOD)
        slip = None if is_explained else slip_behind(lesson, sources, ending, expected)
        if error_info and error_info.cause in (Cause.MEMORY, Cause.TOO_SLOW):
            slip = slip or endless_items(lesson, sources, problem.example)
        lead = say("Your code returns None here.") if problem.flaw is Flaw.NONE else None
        return told(problem, slip, lead)._replace(printed=ending.printed_last)

    def in_definitions(self) -> Slip | None:
        file = SourceFile(self.lesson.code_file, self.sources)
        slip = defined_twice(self.lesson, self.sources)
        if slip or file.name not in self.sources.code:
            return slip
        # A whole notebook can be read as a dictionary, and so be no syntax error.
        return misspelt_init(file) or not_python(self.sources, Place(file.name, 1))

    def looked_at_again(self, example: str, error_info: ErrorInfo | None) -> Asking[Traced]:
        """Cases run too fast to keep their values and output, so this one is run once more."""
        if error_info is None or error_info.cause in SAFE_TO_REPEAT:
            again = yield from self.ending_of(example)
            if (again.error_info and again.error_info.place) == (error_info and error_info.place):
                return again
        return Traced(0, error_info=error_info)

    def ending_of(self, case: str) -> Asking[Traced]:
        task = TraceCall(tuple(lines_of(case)), SECONDS, has_steps=False)
        return (yield from followed(self.lesson, self.sources, task)).ending

    def show_a_print(self) -> Asking[None]:
        """A print's output is shown even where no failing call has any."""
        rules, code, tests = self.report.rules, self.report.code, self.report.tests
        is_shown = any(problem.printed for problem in [*code.problems, *tests.problems])
        if rules.problems and not (is_shown or code.problems):
            ending = yield from self.ending_of(self.lesson.written_cases[0])
            rules.problems[0] = rules.problems[0]._replace(printed=ending.printed)

    def in_syntax(self, problem: Problem) -> Problem:
        slip = slip_in_syntax(self.sources, problem.place.file) if problem.place else None
        return told(problem, slip, in_brief(problem))

    def in_tests(self, problem: Problem) -> Problem:
        if problem.is_blank or problem.kind is Kind.ROUNDING:  # Their cause is known already.
            return problem
        if problem.kind in MISSPELT:
            return self.in_syntax(problem)
        if problem.outcome is None and problem.error_info:
            return told(problem, slip_in_error(self.lesson, self.sources, problem.error_info))
        if problem.outcome is None:
            return self.without_a_test(problem) if self.report.tests.has_no_test else problem
        failure = FailedTest(problem.outcome, self.files)
        if problem.fault == CODE:
            lines = compared_output(self.lesson, problem.outcome)
            problem = problem._replace(printed=problem.outcome.printed, lines=lines)
            if problem.kind is Kind.OWN_DESIGN_FAILS:  # The code's own slip may not be the cause.
                return told(problem, slip_in_error(self.lesson, self.sources, failure.error_info))
            problem = problem._replace(to_raise=self.first_error_to_raise(failure))
            return told(problem, self.behind_a_right_test(failure))
        file, *path = str(problem.test_id).partition("[")[0].split("::")
        test = self.files.find(file, *path) if failure.place is None else None
        slip = self_in_a_test(SourceFile(file, self.sources), test) if test else None
        slip = slip or slip_in_test(failure, self.report.slips)
        is_only_the_form = slip and slip.kind is SlipKind.RAISES_TOO_EARLY
        lead = say("{test} expects an error in the wrong way.", test=problem.test)
        return told(problem, slip, lead if is_only_the_form else None)

    def without_a_test(self, problem: Problem) -> Problem:
        in_files = (s for kind in WHY_NO_TEST for s in self.report.slips if s.kind is kind)
        slip = next((slip for slip in in_files if slip.place), None)
        checked = say("your code" if self.report.code.could_run else "an answer")
        return told(problem, slip, say("None of your tests checks {it} yet.", it=checked))

    def first_error_to_raise(self, failure: FailedTest) -> str | None:
        """Name the error that this test expects, if the code has never raised one."""
        raised = (n.exc for n in self.files.code_nodes if isinstance(n, ast.Raise) and n.exc)
        place = failure.error_info.test_place
        if not place or any(last_name(error) != "NotImplementedError" for error in raised):
            return None
        blocks = SourceFile(place.file, self.sources).every(ast.With)
        around = (ast.unparse(block) for block in blocks if spans(block, place))
        return next(filter(None, map(error_expected_by, around)), None)

    def behind_a_right_test(self, failure: FailedTest) -> Slip | None:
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
            in_test = missing_member(self.lesson, self.sources, error_info)
            in_test = in_test or slip_in_error(self.lesson, self.sources, error_info)
            return in_code if is_general and error_info.cause is not Cause.DEBUGGER else in_test
        if in_code and in_code.kind not in ABOUT_ONE_CALL:
            return in_code
        if failure.place is None or failure.place.file not in self.sources.trees:
            return None
        got, wanted = sides_of(failure, SourceFile(failure.place.file, self.sources))
        if in_code and in_code.kind is SlipKind.WRONG_TYPE and shows(in_code.cause, code(str(got))):
            return in_code
        return wrong_type(self.sources, wanted, got, None)
