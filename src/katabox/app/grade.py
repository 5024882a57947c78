"""Grading a class: plan the checks, run those that have no verdict yet, and score them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal, Protocol

from katabox.classroom.gradebook import Export
from katabox.classroom.marks import Mark
from katabox.classroom.plan import Plan, PlannedCheck, Student, why_failed
from katabox.classroom.results import CheckResult, ClassResults, left_to_catch, results_of
from katabox.classroom.scores import Weights
from katabox.errors import InputError
from katabox.feedback import checker
from katabox.feedback.report import Report
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.packs.tasks import with_bug
from katabox.packs.terms import USUAL_TERMS
from katabox.protocol.work import Work

if TYPE_CHECKING:  # A page has no processes.
    from katabox.runners.native.local import Pool

SECONDS_BETWEEN_LOOKS = 0.5  # On Windows, Ctrl-C cannot end a wait that has no limit.

Standing = Literal["waiting", "checking", "checked", "not checked", "nothing to check"]


class ReportStore(Protocol):
    """Verdicts between runs. A check's key covers all that its verdict depends on."""

    def report(self, key: str) -> Report | None: ...

    def keep(self, key: str, report: Report) -> None: ...


class MemoryStore(dict[str, Report]):
    def report(self, key: str) -> Report | None:
        return self.get(key)

    def keep(self, key: str, report: Report) -> None:
        self[key] = report


class Grading:
    """One download, from its plan to its grades.

    Call `resume`, then `run_in` a pool of processes or have a page run the `batches`, and ask for
    the `results`.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.answer_keys = {lesson.id: AnswerKey(lesson) for lesson in self.plan.lessons}
        self.total = sum(len(student.pieces) for student in self.plan.students)
        self.lock = threading.Lock()
        self.on_progress: Callable[[], None] = lambda: None  # As each check begins and ends.
        self.resume(MemoryStore())

    def resume(self, store: ReportStore) -> None:
        """Begin a run with the verdicts in the store. What the machine failed at is tried again."""
        self.store, self.is_stopped = store, False
        checks = [check for batch in self.plan.batches for check in batch]
        self.outcomes: dict[str, CheckResult] = {
            check.key: report for check in checks if (report := store.report(check.key))
        }
        self.done = self.kept = sum(check.key in self.outcomes for check in checks if check.student)
        self.left = [
            left
            for batch in self.plan.batches
            if (left := [check for check in batch if check.key not in self.outcomes])
        ]
        self.current: PlannedCheck | None = None

    def batches(self) -> Iterator[Iterator[Asking[None]]]:
        """Each batch needs sandboxes that have run no other's code. The references are first."""
        return map(self.checks_in, self.left)

    def checks_in(self, batch: Sequence[PlannedCheck]) -> Iterator[Asking[None]]:
        @cache  # A student's files are read once for all of their checks.
        def works() -> dict[str, Work]:
            with self.lock:  # The whole class may be in one open archive.
                return {c.key: work for c, work in zip(batch, self.plan.works(batch), strict=True)}

        return (self.checked(check, works) for check in batch)

    def checked(self, check: PlannedCheck, works: Callable[[], dict[str, Work]]) -> Asking[None]:
        with self.lock:
            self.current = check
            self.on_progress()
        outcome: CheckResult
        try:
            lesson, work = check.lesson, works()[check.key]
            terms = self.plan.terms_of(lesson) if check.student else USUAL_TERMS
            terms = with_bug(terms, lesson, work)
            outcome = yield from checker.check(self.answer_keys[lesson.id], work, terms=terms)
        except Exception as error:  # One submission must never stop the others.
            if isinstance(error, InputError) and check.student is None:
                raise
            outcome = why_failed(error)
        if not self.is_stopped:  # Stopping ends the sandboxes, which says nothing about the work.
            self.record(check, outcome)

    def record(self, check: PlannedCheck, outcome: CheckResult) -> None:
        with self.lock:
            if isinstance(outcome, Report):
                if check.student is None:
                    left_to_catch(check.lesson, outcome)  # It raises if the kata has a fault.
                self.store.keep(check.key, outcome)
            self.outcomes[check.key] = outcome
            self.done += check.student is not None
            self.on_progress()

    def run_in(self, pool: "Pool", students_at_once: int) -> None:
        """Run the batches on this machine, and close the pool."""
        from concurrent.futures import ThreadPoolExecutor, wait

        def run(batch: Sequence[PlannedCheck]) -> None:
            with pool.runner() as runner:
                for asking in self.checks_in(batch):
                    try:
                        runner.run(asking)
                    except Exception as error:  # The check decides what that means, as in a page.
                        with suppress(StopIteration):
                            asking.throw(error)

        threads = ThreadPoolExecutor(students_at_once)
        try:
            # The references go first: a kata's fault then shows before the class is graded.
            for batch in (batch for batch in self.left if batch[0].student is None):
                run(batch)
            running = {threads.submit(run, batch) for batch in self.left if batch[0].student}
            while running:
                done, running = wait(running, SECONDS_BETWEEN_LOOKS)
                for future in done:
                    future.result()
        finally:
            self.is_stopped = True
            threads.shutdown(wait=False, cancel_futures=True)
            pool.close()
            threads.shutdown()

    def standing(self, student: Student) -> Standing:
        outcomes = [self.outcomes.get(piece.key) for piece in student.pieces.values()]
        if not outcomes:
            return "nothing to check"
        if None in outcomes:
            return "checking" if self.current and self.current.student is student else "waiting"
        return "checked" if all(isinstance(each, Report) for each in outcomes) else "not checked"

    def results(
        self,
        weights: Weights,
        gradebook: Export | None = None,
        marks: Sequence[Mark] = (),
        *,
        keep_grades: bool = False,
    ) -> ClassResults:
        """This checks nothing, so other weights, marks or another gradebook take no time."""
        return results_of(
            self.plan, self.outcomes, weights, gradebook, marks, keep_grades=keep_grades
        )
