"""The one checker: a kata and a learner's files go in, a report comes out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from time import monotonic

from katabox.judge.report import CodeVerdict, Report, Verdict
from katabox.judge.source.rules import printing_problem, rule_problems
from katabox.judge.source.sources import Sources
from katabox.packs.lesson import Lesson
from katabox.practice.code_verdict import CodeCheck
from katabox.practice.processes import CODE, Event, Workers
from katabox.practice.rounds import Rounds
from katabox.practice.tests_source import TestFiles
from katabox.practice.tests_verdict import TestsCheck
from katabox.protocol.work import Work
from katabox.workspace.files import runnable

DEADLINE_SECONDS = 13


def check(lesson: Lesson, work: Work, workers: Workers) -> Report:
    """Give the four verdicts, and end the workers. No learner's code runs in this process."""
    deadline = monotonic() + DEADLINE_SECONDS
    with ThreadPoolExecutor(1) as beside, workers:
        sources = Sources(runnable(work))
        job = job_for(lesson, sources)
        code = CodeCheck(lesson, sources)
        tests = TestsCheck(Rounds(workers, job, TestFiles(lesson, sources), deadline))
        code_done = beside.submit(code.run, workers, job, deadline)
        tests.run()
        code_done.result()
    rules = rules_verdict(lesson, sources, code.printed_at)
    return Report(lesson.id, rules, code.verdict, *tests.verdicts(code.verdict))


def check_code(lesson: Lesson, code: str) -> CodeVerdict:
    """Give the code verdict alone."""
    with Workers(roles=[CODE]) as workers:
        sources = Sources({lesson.code_file: code.encode()})
        checking = CodeCheck(lesson, sources)
        checking.run(workers, job_for(lesson, sources), monotonic() + DEADLINE_SECONDS)
    return checking.verdict


def job_for(lesson: Lesson, sources: Sources) -> Event:
    # Latin-1 carries any bytes through JSON unchanged.
    files = {name: content.decode("latin-1") for name, content in sources.work.items()}
    return {"lesson": asdict(lesson), "files": files}


def rules_verdict(lesson: Lesson, sources: Sources, printed_at: str | None) -> Verdict:
    printing, others = rule_problems(lesson, sources)
    if not printing and printed_at is not None:
        printing = [printing_problem(printed_at)]
    return Verdict(printing + others, could_run=lesson.code_file in sources.code)
