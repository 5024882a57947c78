"""The one checker: a kata and a learner's files go in, a report comes out."""

from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.judge.findings import CodeResult, Finding, Kind
from katabox.judge.verdicts import Verdicts, judge, judge_code
from katabox.protocol.work import Work

from .problems import problem_in_code, problem_in_tests, problem_of, sentence, why_so_few
from .report import CodeVerdict, MistakesVerdict, Remark, Report, Slip, TestsVerdict, Verdict
from .slips.notes import noted_slips


def check(key: AnswerKey, work: Work, nearby: Work | None = None) -> Asking[Report]:
    """Give the four verdicts. A runner drives this: `runner.run(check(key, work))`.

    `nearby` holds files from outside the kata's folder. They are never run, only pointed out.
    """
    verdicts = yield from judge(key, work)
    report = report_of(verdicts)
    noted = noted_slips(verdicts.files, verdicts.tests.empty, verdicts.hiding)
    astray: dict[str, Slip] = {}
    report.slips = [*noted]
    if not report.passed:
        from .causes import explain, misplaced

        astray = misplaced(verdicts.files, report, work, nearby or {})
        report.slips[:0] = astray.values()
        yield from explain(verdicts.files, report)
    why = report.mistakes.why
    report.tests.remarks = [
        *(Remark(slip.text, slip) for slip in astray.values()),
        *([Remark(why, is_why=True)] if why else []),
        *(Remark(slip.text, slip) for slip in noted),
        *(Remark(sentence(note)) for note in verdicts.tests.notes if not is_about(note, astray)),
    ]
    return report


def check_code(key: AnswerKey, code: str, *, explained: bool = True) -> Asking[CodeVerdict]:
    """Give the code verdict alone. Unexplained, it shows the first failure and names no mistake."""
    return code_verdict((yield from judge_code(key, code, explained=explained)))


def report_of(verdicts: Verdicts) -> Report:
    rules, code, tests, mistakes, light, files, _ = verdicts
    return Report(
        files.lesson.id,
        Verdict(list(map(problem_of, rules.problems)), rules.could_run),
        code_verdict(code),
        TestsVerdict(
            [problem_in_tests(problem, files) for problem in tests.problems],
            count=tests.count,
            judged=tests.judged,
            valid=tests.valid,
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
            why=mistakes.why and why_so_few(mistakes.why, files.lesson),
        ),
        light,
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


def is_about(note: Finding, astray: dict[str, Slip]) -> bool:
    """A note on a file's name or folder says less than the slip about that file does."""
    if note.kind is Kind.BACKUP:
        return any(note.facts["folder"] == f"{file.rpartition('/')[0]}/" for file in astray)
    return note.kind is Kind.BAD_FILE_NAME and note.facts["file"] in astray
