"""Planning a class's checks, and running them one at a time as the page asks."""

from itertools import count
from typing import NamedTuple

from katabox.classroom.plan import Check, Plan, plan_class
from katabox.classroom.results import Outcome, left_to_catch
from katabox.classroom.students import as_failure
from katabox.classroom.submissions.platforms import PLAIN
from katabox.classroom.submissions.uploads import Note
from katabox.errors import InputError
from katabox.feedback import checker
from katabox.feedback.report import Report
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.protocol.work import Work

from ..calls import exposed
from ..learner_folder import pack_of
from .downloads import Dropped, download_from
from .wording import reworded, rewording, shown


class ClassRemark(NamedTuple):
    student: str  # "" when it is about the whole class.
    text: str


class ClassPlan(NamedTuple):
    number: int  # Later calls give it back, so that they cannot act on another class.
    recognised: str
    students: list[str]
    with_nothing_to_check: list[str]
    katas: list[str]
    warnings: list[ClassRemark]


class ClassBatch(NamedTuple):
    """Checks that may share sandboxes."""

    place: int
    student: str | None  # None for the references.
    katas: list[str]


class ChecksLeft(NamedTuple):
    batches: list[ClassBatch]
    done: int  # Of students' checks, as is the total.
    total: int


class Grading:
    def __init__(self, plan: Plan, earlier: dict[str, Outcome]) -> None:
        self.plan, self.batches = plan, plan.batches
        self.keys = {lesson.id: AnswerKey(lesson) for lesson in plan.lessons}
        self.outcomes = earlier  # A check's key covers all that its verdict depends on.
        self.works: dict[str, Work] = {}

    def is_done(self, check: Check) -> bool:
        return isinstance(self.outcomes.get(check.key), Report)

    def work_for(self, check: Check, batch: list[Check]) -> Work:
        """Read one student's files once for all of their checks."""
        if check.key not in self.works:
            self.works = {c.key: w for c, w in zip(batch, self.plan.works(batch), strict=True)}
        return self.works[check.key]


numbers = count(1)
outcomes: dict[str, Outcome] = {}
latest: dict[int, Grading] = {}


def grading_of(plan: int) -> Grading:
    if plan not in latest:
        raise InputError("the download or the katas have changed: grade the class again")
    return latest[plan]


@exposed
def plan(dropped: Dropped, assignment: bytes | None, katas: list[str]) -> ClassPlan:
    """Plan to grade these katas, else the assignment's, else those that anybody worked on."""
    latest.clear()
    with rewording():
        planned = plan_class(download_from(dropped), pack_of(assignment), katas)
    latest[number := next(numbers)] = Grading(planned, outcomes)
    platform = planned.platform
    unread = [
        ClassRemark(shown(s.name), reworded(s.failure)) for s in planned.students if s.failure
    ]
    return ClassPlan(
        number,
        platform.name if platform is PLAIN else f"a {platform.name} download",
        [shown(student.name) for student in planned.students],
        [shown(student.name) for student in planned.students if not student.pieces],
        [lesson.id for lesson in planned.lessons],
        unread + remarks(planned, planned.notes, are_doubts=True),
    )


def remarks(plan: Plan, on_the_class: list[Note], *, are_doubts: bool) -> list[ClassRemark]:
    notes = [("", note) for note in on_the_class]
    notes += [(student.name, note) for student in plan.students for note in student.notes]
    return [
        ClassRemark(shown(name), reworded(note.text))
        for name, note in notes
        if note.is_doubt == are_doubts
    ]


@exposed
def checks_left(plan: int) -> ChecksLeft:
    """What has a verdict already, from any download since the page was opened, is not redone."""
    grading, batches = grading_of(plan), []
    for place, batch in enumerate(grading.batches):
        if katas := [check.lesson.id for check in batch if not grading.is_done(check)]:
            student = batch[0].student
            batches.append(ClassBatch(place, shown(student.name) if student else None, katas))
    checks = [check for batch in grading.batches for check in batch if check.student]
    return ChecksLeft(batches, sum(map(grading.is_done, checks)), len(checks))


@exposed
def check(plan: int, batch: int, kata: str) -> Asking[bool]:
    """Check one kata of one batch, and return whether that gave a verdict."""
    grading = grading_of(plan)
    checks = grading.batches[batch]
    (wanted,) = (each for each in checks if each.lesson.id == kata)
    try:
        report = yield from checker.check(grading.keys[kata], grading.work_for(wanted, checks))
    except Exception as error:  # One submission must never stop the others.
        if isinstance(error, InputError) and wanted.student is None:
            raise
        grading.outcomes[wanted.key] = as_failure(error)
        return False
    if wanted.student is None:
        left_to_catch(wanted.lesson, report)
    grading.outcomes[wanted.key] = report
    return True
