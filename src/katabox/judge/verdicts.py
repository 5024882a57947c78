"""The judge's entry point: a kata and a learner's files go in, four verdicts come out."""

from typing import NamedTuple

from katabox.protocol.work import Work

from .answer_key import AnswerKey
from .asking import Asking, together
from .code_verdict import CodeCheck
from .findings import CodeResult, Finding, Kind, MistakesResult, RulesResult, TestsResult
from .source.rules import rule_problems
from .source.runnable import runnable
from .source.sources import Sources
from .source.tests_source import TestFiles
from .tests_verdict import TestsCheck, mistakes_verdict
from .trials import Trials


class Verdicts(NamedTuple):
    rules: RulesResult
    code: CodeResult
    tests: TestsResult
    mistakes: MistakesResult
    light: str
    files: TestFiles  # Those that took part, already parsed.
    hiding: list[str]  # Files left out because they would hide one of Python's own modules.


def judge(key: AnswerKey, work: Work) -> Asking[Verdicts]:
    sources, left_out = runnable(key.lesson, work)
    code, trials = CodeCheck(key, sources), Trials(TestFiles(key.lesson, sources))
    yield from together(trials.run(lambda: code.has_hung), code.run())
    if not code.result.problems:
        yield from trials.finish_for_right_code()
    tests_check = TestsCheck(trials, code.result, key)
    tests = tests_check.result()
    tests.notes += left_out.notes
    mistakes = yield from mistakes_verdict(key, trials, tests)
    rules, light = rules_verdict(code), tests_check.light()
    return Verdicts(rules, code.result, tests, mistakes, light, trials.files, left_out.hiding)


def judge_code(key: AnswerKey, code: str, *, explained: bool = True) -> Asking[CodeResult]:
    """Give the code verdict alone. Unexplained, it shows the first failure and names no mistake."""
    return CodeCheck(key, Sources({key.lesson.code_file: code.encode()})).run(explained)


def rules_verdict(code: CodeCheck) -> RulesResult:
    printing, others = rule_problems(code.lesson, code.sources)
    if not printing and code.printed:
        printing = [Finding(Kind.PRINTS, {}, code.printed.place)]
    return RulesResult(printing + others, could_run=code.lesson.code_file in code.sources.code)
