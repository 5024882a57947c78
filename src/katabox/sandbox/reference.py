"""Running the kata's own solutions, where no learner's code ever runs."""

import os

from katabox.errors import KataFaultError
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Finished, KeyWritten, Observed
from katabox.protocol.observations import written
from katabox.protocol.requests import ReferenceBench, RunSolution, WriteKey
from katabox.protocol.steps import Doing

from .cases import Implementation, compiled_cases
from .channel import IMPORT_SECONDS, Channel
from .guards import Guards
from .shapes import shapes_in


class ReferenceRunner:
    def __init__(self, bench: ReferenceBench, channel: Channel) -> None:
        self.lesson, self.channel = Lesson(**bench.lesson), channel
        self.guards = Guards(os.getcwd(), channel, uses_random="random" in self.lesson.solution)

    def perform(self, task: WriteKey | RunSolution) -> Finished:
        self.channel.kata_step(self.lesson.id)
        self.guards.reset()
        if isinstance(task, WriteKey):
            self.write_key()
        elif task.mistake is None:
            self.channel.send(Observed(self.observations(None, task.cases)))
        else:
            self.run_mistake(task.mistake, task.cases)
        return Finished()

    def run_mistake(self, mistake: str, cases: tuple[str, ...]) -> None:
        """A faulty mistake is an accident, which must not cost a learner their verdict."""
        self.channel.step(Doing.CASE, "0", IMPORT_SECONDS)
        self.channel.send(Observed(self.observations(mistake, cases)))

    def write_key(self) -> None:
        names = self.lesson.exercise.names
        shapes = shapes_in(self.lesson.module(), names)
        if missing := [name for name in names if name not in shapes]:
            raise KataFaultError(f"solution.py has no {missing[0]}")
        try:
            cases = tuple(self.lesson.all_cases())
        except (TypeError, AttributeError, ArithmeticError, LookupError, NameError) as error:
            raise KataFaultError(
                "`generate(random)` must yield cases as text, "
                f"but led to {type(error).__name__}: {error}"
            ) from None
        try:
            observations = self.observations(None, cases)
        except SyntaxError as error:
            line = (error.text or "").strip()
            raise KataFaultError(f"a case is not Python ({error.msg}): {line}") from None
        self.channel.send(KeyWritten(cases, observations, shapes, compiled_cases()))

    def observations(self, mistake: str | None, cases: tuple[str, ...]) -> tuple[str, ...]:
        solution = Implementation(self.lesson.module(mistake), self.lesson.exercise.names)

        def observation(case: str) -> str:
            self.guards.reset()
            return written(solution.run(case))

        return tuple(map(observation, cases))
