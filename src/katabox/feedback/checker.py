"""The one checker: a kata and a learner's files go in, a report comes out."""

from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking, together
from katabox.judge.code_verdict import CodeCheck
from katabox.judge.mistakes_verdict import mistakes_verdict
from katabox.judge.source.rules import printing_problem, rule_problems
from katabox.judge.source.runnable import runnable
from katabox.judge.source.sources import Sources
from katabox.judge.source.tests_source import TestFiles
from katabox.judge.tests_verdict import TestsCheck
from katabox.judge.trials import Trials
from katabox.protocol.work import Work

from .report import PASSED, CodeVerdict, Report, Verdict
from .slips.noting import noted_slips


def check(key: AnswerKey, work: Work, nearby: Work | None = None) -> Asking[Report]:
    """Give the four verdicts. A runner drives this: `runner.run(check(key, work))`.

    `nearby` holds files from outside the kata's folder. They are never run, only pointed out.
    """
    lesson = key.lesson
    sources, left_out = runnable(lesson, work)
    code, trials = CodeCheck(key, sources), Trials(TestFiles(lesson, sources))
    yield from together(trials.run(), code.run())
    if code.verdict.status == PASSED:
        yield from trials.finish_for_right_code()
    judging = TestsCheck(trials, code.verdict)
    tests = judging.verdict()
    slips = noted_slips(trials.files, judging.empty_tests, left_out.hiding)
    tests.notes = [*(slip.text for slip in slips), *tests.notes, *left_out.notes]
    mistakes = yield from mistakes_verdict(key, trials, tests)
    verdicts = rules_verdict(code), code.verdict, tests, mistakes
    report = Report(lesson.id, *verdicts, judging.light(), slips)
    if not report.passed:
        from .causes import explain

        yield from explain(trials.files, report, work, nearby or {})
    return report


def check_code(key: AnswerKey, code: str, *, explained: bool = True) -> Asking[CodeVerdict]:
    """Give the code verdict alone. Unexplained, it shows the first failure and names no mistake."""
    return CodeCheck(key, Sources({key.lesson.code_file: code.encode()})).run(explained)


def rules_verdict(code: CodeCheck) -> Verdict:
    printing, others = rule_problems(code.lesson, code.sources)
    if not printing and code.printed:
        printing = [printing_problem(code.printed.place)]
    return Verdict(printing + others, could_run=code.lesson.code_file in code.sources.code)
