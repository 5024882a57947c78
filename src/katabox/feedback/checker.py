"""The one checker: a kata and a learner's files go in, a report comes out."""

from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.code_verdict import taught_cases
from katabox.judge.findings import TEST, CodeResult, Finding, Kind
from katabox.judge.source.sources import Function, Sources
from katabox.judge.verdicts import Verdicts, judge, judge_code
from katabox.messages import from_markdown, joined, say
from katabox.packs.terms import USUAL_TERMS, Terms
from katabox.protocol.facts import ErrorInfo
from katabox.protocol.work import Work

from .phrases import at_place
from .problems import problem_in_code, problem_in_tests, problem_of, sentence, why_so_few
from .report import (
    CodeVerdict,
    MistakesVerdict,
    Problem,
    Remark,
    Report,
    Slip,
    TestsVerdict,
    Verdict,
)
from .slips.notes import noted_slips
from .suggested_tests import BLANK, blanked, is_blank, is_expecting_an_error
from .tasks import as_checked, hold_to_the_task


def check(
    key: AnswerKey, work: Work, nearby: Work | None = None, terms: Terms = USUAL_TERMS
) -> Asking[Report]:
    """Give the verdicts. A runner drives this: `runner.run(check(key, work))`.

    `nearby` holds files from outside the kata's folder. They are never run, only pointed out.
    """
    work = as_checked(key.lesson, work, terms)
    verdicts = yield from judge(key, work)
    report = report_of(verdicts, terms)
    report.tests.problems = [with_blank_named(problem) for problem in report.tests.problems]
    report.tests.newest = newest_tests(verdicts.files.sources)
    report.tests.first_errors = first_errors(key, verdicts.files.sources)
    hold_to_the_task(verdicts.files, report)
    noted = noted_slips(verdicts.files, verdicts.tests.empty, verdicts.hiding)
    astray: dict[str, Slip] = {}
    report.slips = [*noted]
    if not report.passed:
        from .causes import explain, misplaced

        astray = misplaced(verdicts.files, report, work, nearby or {})
        report.slips[:0] = astray.values()
        yield from explain(verdicts.files, report)
    why, cause = report.mistakes.why, verdicts.mistakes.why
    report.tests.remarks = [
        *(Remark(slip.text, slip) for slip in astray.values()),
        *([Remark(why, is_why=True, kind=cause.kind)] if why and cause else []),
        *(Remark(slip.text, slip) for slip in noted),
        *(remark_on(note, key) for note in verdicts.tests.notes if not is_about(note, astray)),
    ]
    return report


def check_code(key: AnswerKey, code: str, *, explained: bool = True) -> Asking[CodeVerdict]:
    """Give the code verdict alone. Unexplained, it shows the first failure and names no mistake."""
    return code_verdict((yield from judge_code(key, code, explained=explained)))


def report_of(verdicts: Verdicts, terms: Terms) -> Report:
    rules, code, tests, mistakes, light, files, _ = verdicts
    why = mistakes.why and without_an_answer(mistakes.why, terms)
    return Report(
        files.lesson.id,
        Verdict(list(map(problem_of, rules.problems)), rules.could_run),
        code_verdict(code),
        TestsVerdict(
            [problem_in_tests(problem, files) for problem in tests.problems],
            count=tests.count,
            judged=tests.judged,
            valid=tests.valid,
            valid_share=tests.valid_share,
            own=tests.own,
            own_red=tests.own_red,
            has_no_test=tests.has_no_test,
        ),
        MistakesVerdict(
            list(map(problem_of, mistakes.problems)),
            mistakes.could_run,
            caught=mistakes.caught,
            total=mistakes.total,
            missed=mistakes.missed,
            why=why and why_so_few(why, files.lesson),
            may_miss=mistakes.total * (100 - terms.catch) // 100,
            has_own_test=tests.own > 0,
        ),
        light,
        terms=terms,
    )


def code_verdict(code: CodeResult) -> CodeVerdict:
    return CodeVerdict(
        list(map(problem_in_code, code.problems)),
        cases_right=code.cases_right,
        cases_written=code.cases_written,
        mistake=code.mistake,
        is_broken=code.is_broken,
        is_unwritten=code.is_unwritten,
        wrong_cases={case: problem_in_code(wrong) for case, wrong in code.wrong_cases.items()},
    )


def without_an_answer(why: Finding, terms: Terms) -> Finding:
    """A note may show a test. Like a hint, it leaves the answer out."""
    example = why.facts.get("example") if terms.hints == "all" else None
    return why._replace(facts={**why.facts, "example": example and blanked(str(example))})


def with_blank_named(problem: Problem) -> Problem:
    error = problem.error_info
    if not (error and (blank := blank_in(problem, error))):
        return problem
    place = error.test_place or error.place
    message = say("The blank `{blank}` is still there{at}.", blank=blank, at=at_place(place))
    return problem._replace(message=message, fault=TEST, place=place, is_blank=True)


def blank_in(problem: Problem, error: ErrorInfo) -> str | None:
    """A learner who is told that text needs quotes may put them round the blank itself."""
    compared = problem.fault == TEST and problem.outcome and problem.outcome.comparison
    if compared and compared.right == repr(BLANK):
        return BLANK
    return error.name if error.error == "NameError" and is_blank(error.name) else None


def newest_tests(sources: Sources) -> frozenset[str]:
    """Tests are added at the end of a file."""
    newest = set()
    for file in sources.tests:
        functions = (node for node in sources.nodes(file) if isinstance(node, Function))
        tests = [(node.lineno, node.name) for node in functions if node.name.startswith("test")]
        newest |= {max(tests)[1]} if tests else set()
    return frozenset(newest)


def first_errors(key: AnswerKey, sources: Sources) -> dict[str, str]:
    if any(is_expecting_an_error(node) for file in sources.tests for node in sources.nodes(file)):
        return {}
    known = [
        (rule, case) for rule, case in taught_cases(key.lesson) if case in key.observations[None]
    ]
    seen = [(rule, line) for rule, case in known for line in key.expected(case)]
    return {rule.says: line.raised[0] for rule, line in reversed(seen) if line.raised}


def remark_on(note: Finding, key: AnswerKey) -> Remark:
    """An input that does not count is followed by the kata's words on those that do."""
    counting = key.lesson.exercise.inputs if note.kind is Kind.OUTSIDE else ()
    return Remark(joined([sentence(note), *map(from_markdown, counting)]))


def is_about(note: Finding, astray: dict[str, Slip]) -> bool:
    """A note on a file's name or folder says less than the slip about that file does."""
    if note.kind is Kind.BACKUP:
        return any(note.facts["folder"] == f"{file.rpartition('/')[0]}/" for file in astray)
    return note.kind is Kind.BAD_FILE_NAME and note.facts["file"] in astray
