"""Running a plan's checks on this machine, several students at a time."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from katabox.errors import InputError, MachineError
from katabox.feedback import checker
from katabox.feedback.report import Report
from katabox.judge.answer_key import AnswerKey
from katabox.runners.native.launcher import Launcher, usable_cores
from katabox.runners.native.pool import Pool

from .plan import Check, Plan
from .results import Outcome, left_to_catch
from .students import as_failure

SECONDS_BETWEEN_LOOKS = 0.5  # On Windows, Ctrl-C cannot end a wait that has no limit.


class Grader:
    def __init__(
        self, plan: Plan, launcher: Launcher | None, finished: Callable[[Check, Outcome], None]
    ) -> None:
        """`finished` is called as each check ends, by one thread at a time."""
        self.plan, self.finished, self.pool = plan, finished, Pool(launcher)
        self.keys = {lesson.id: AnswerKey(lesson) for lesson in plan.lessons}
        self.lock = threading.Lock()

    def run(self, batches: Sequence[Sequence[Check]], jobs: int | None = None) -> None:
        pool = ThreadPoolExecutor(min(jobs or usable_cores(), usable_cores()))
        try:
            # The references go first: a kata's fault then shows before the class is graded.
            for batch in (batch for batch in batches if batch[0].student is None):
                self.run_batch(batch)
            running = {pool.submit(self.run_batch, b) for b in batches if b[0].student}
            while running:
                done, running = wait(running, SECONDS_BETWEEN_LOOKS)
                for future in done:
                    future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self.pool.close()
            pool.shutdown()

    def run_batch(self, batch: Sequence[Check]) -> None:
        try:
            with self.lock:
                works = self.plan.works(batch)
        except MachineError as error:
            for check in batch:
                self.finish(check, error)
            return
        with self.pool.runner() as runner:
            for check, work in zip(batch, works, strict=True):
                try:
                    outcome: Outcome = runner.run(checker.check(self.keys[check.lesson.id], work))
                except Exception as error:  # One submission must never stop the others.
                    if isinstance(error, InputError) and check.student is None:
                        raise
                    outcome = as_failure(error)
                self.finish(check, outcome)

    def finish(self, check: Check, outcome: Outcome) -> None:
        if self.pool.is_closed:
            return  # Stopping ends the sandboxes, which says nothing about the work.
        if check.student is None and isinstance(outcome, Report):
            left_to_catch(check.lesson, outcome)
        with self.lock:
            self.finished(check, outcome)
