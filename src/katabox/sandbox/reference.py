"""Running the kata's own solutions, where no learner's code ever runs."""

from katabox.errors import KataFaultError
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Finished, KeyWritten, Observed
from katabox.protocol.facts import Cause
from katabox.protocol.observations import is_test, written
from katabox.protocol.requests import InspectKata, ReferenceBench, RunSolution, WriteKey
from katabox.protocol.steps import Doing

from .cases import compiled_cases
from .channel import IMPORT_SECONDS, Channel
from .errors import SpoiltError, Stopped
from .shapes import shapes_in
from .solutions import Solutions

STOPS = {
    Cause.INPUT: "it calls input(), and no case types anything. A script needs `program = true`",
    Cause.FLOOD: "it prints without end",
    Cause.DEBUGGER: "it starts a debugger",
    Cause.HARD_EXIT: "it ends Python",
}


class ReferenceRunner:
    def __init__(self, bench: ReferenceBench, channel: Channel) -> None:
        self.lesson, self.channel = Lesson(**bench.lesson), channel
        self.solutions = Solutions(self.lesson, channel)

    def perform(self, task: WriteKey | RunSolution | InspectKata) -> Finished:
        self.solutions.begin_step()
        try:
            if isinstance(task, WriteKey):
                self.write_key()
            elif isinstance(task, InspectKata):
                from .kata_faults import inspected

                self.channel.send(inspected(self.solutions))
            elif task.mistake is None:
                self.channel.send(Observed(self.solutions.answers(task.cases)))
            else:
                self.run_mistake(task.mistake, task.cases)
        except Stopped as stop:
            raise KataFaultError(f"solution.py was stopped: {STOPS[stop.cause]}") from None
        return Finished()

    def run_mistake(self, mistake: str, cases: tuple[str, ...]) -> None:
        """A faulty mistake is an accident, which must not cost a learner their verdict."""
        self.channel.step(Doing.CASE, "0", IMPORT_SECONDS)
        source = self.lesson.source(mistake)
        try:
            seen = self.solutions.seen(self.solutions.with_solution(source), cases)
        except (Exception, Stopped, SystemExit) as error:
            raise SpoiltError(self.solutions.describe(error)) from None
        self.channel.send(Observed(tuple(map(written, seen))))

    def write_key(self) -> None:
        names = self.lesson.exercise.names
        shapes = shapes_in(self.lesson.module(), names)
        if missing := [name for name in names if name not in shapes]:
            raise KataFaultError(f"solution.py has no {missing[0]}")
        try:
            cases = self.lesson.all_cases()
        except (TypeError, AttributeError, ArithmeticError, LookupError, NameError) as error:
            raise KataFaultError(
                "`generate(random)` must yield cases as text, "
                f"but led to {type(error).__name__}: {error}"
            ) from None
        tests = self.solutions.passing_tests([case for case in cases if is_test(case)])
        cases = [case for case in cases if not is_test(case)]
        try:
            observations = (*map(written, tests.values()), *self.solutions.answers(cases))
        except SyntaxError as error:
            line = (error.text or "").strip()
            raise KataFaultError(f"a case is not Python ({error.msg}): {line}") from None
        self.channel.send(KeyWritten((*tests, *cases), observations, shapes, compiled_cases()))
