"""Scoring a learner's own work for a platform's gradebook, as `kata grade` would."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from katabox.app.grade import Grading, MemoryStore
from katabox.classroom.plan import Plan, plan_student
from katabox.classroom.scores import Weights
from katabox.classroom.submissions.downloads import Download
from katabox.errors import MachineError
from katabox.files.archives import held
from katabox.judge.asking import Asking
from katabox.messages import say
from katabox.workspace.handin import Handin, zipped

from .calls import exposed
from .learner_folder import CHECKS, Kept, laid_out

LONGEST_RESPONSE = 32_000  # A spreadsheet's cell holds no more.
REPORTS = MemoryStore()  # Those of the work as it was last scored.


class Score(NamedTuple):
    total: float
    response: str  # The hand-in that earns it, in base64.


@exposed
def score(kept: Kept, names: list[str]) -> Asking[Score | None]:
    """Run one check, and return None, for as long as any is left."""
    with laid_out(kept) as practice:
        if not any(map(practice.workspace.is_started, kept.pack.katas)):
            return Score(0, "")
        handin, _ = practice.hand_in(*names)
    response = response_of(handin)
    plan = plan_student(Download(handin.name, [held("work.zip", response)]), kept.pack)
    grading = Grading(plan)
    grading.resume(known_reports(plan))
    if batch := next(grading.batches(), None):
        yield from next(batch)
        if grading.outcomes.keys() == REPORTS.keys():  # Otherwise the machine failed at it.
            return None
    (row,) = grading.results(Weights()).rows
    if row.score is None:
        failure = next(grade.failure for grade in row.grades if grade.failure)
        raise MachineError(say("your score could not be worked out: {why}", why=failure))
    return Score(row.score, b64encode(response).decode())


def known_reports(plan: Plan) -> MemoryStore:
    """The check that the learner has just seen need not run again."""
    checks = [check for batch in plan.batches for check in batch]
    for key in REPORTS.keys() - {check.key for check in checks}:
        del REPORTS[key]
    if seen := CHECKS.latest:
        for check in (it for it in checks if it.student and it.lesson == seen.key.lesson):
            if plan.works([check]) == [seen.work]:
                REPORTS.keep(check.key, seen.report)
    return REPORTS


def response_of(handin: Handin) -> bytes:
    """The teacher has the assignment. The history goes too, if it makes the zip too long."""
    zips = [zipped(replace(handin, files=files, assignment=None)) for files in portions(handin)]
    return next((it for it in zips if len(it) * 4 / 3 <= LONGEST_RESPONSE), zips[-1])


def portions(handin: Handin) -> Iterator[dict[str, bytes]]:
    files = {path: it for path, it in handin.files.items() if "/" in path}
    yield files
    yield {path: it for path, it in files.items() if path.partition("/")[0] in handin.katas}
