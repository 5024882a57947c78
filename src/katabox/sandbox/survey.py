"""Running a solution, its mutants or a class's attempts, with their steps counted."""

import builtins
import sys
from types import ModuleType

from katabox.protocol.events import Finished
from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import written
from katabox.protocol.requests import CaseTerms
from katabox.protocol.script import script_module
from katabox.protocol.steps import Doing
from katabox.protocol.survey import RunVariants, SurveyBench, Surveyed

from .cases import Implementation
from .channel import IMPORT_SECONDS, Channel
from .errors import ACCIDENTS, DiskFullError, SpoiltError, error_info_of
from .guards import Guards
from .loader import LearnersFiles
from .scratch import may_write, restore
from .step_meter import STEP, OutOfSteps, StepMeter, counting_steps

MOST_STEPS_TO_LOAD = 5_000_000
MOST_ACCIDENTS = 12  # Of one variant. After them, its other cases are taken to end the same way.


class Surveyor:
    def __init__(self, bench: SurveyBench, channel: Channel) -> None:
        self.bench, self.channel = bench, channel
        self.files = LearnersFiles(bench.files)
        self.guards = Guards(self.files.folder, channel)
        self.meter = StepMeter()
        vars(builtins)[STEP] = self.meter.step

    def perform(self, task: RunVariants) -> Finished:
        for number, source in enumerate(task.sources):
            try:
                self.channel.send(self.surveyed(number, source, task))
            except DiskFullError:
                raise
            except BaseException as error:
                if len(task.sources) == 1 or isinstance(error, MemoryError):
                    raise SpoiltError(self.describe(error)) from None
                self.channel.send(Surveyed((), (), ()))
        return Finished()

    def describe(self, error: BaseException) -> ErrorInfo:
        return error_info_of(error, self.files.folder)

    def surveyed(self, number: int, source: str, task: RunVariants) -> Surveyed:
        self.channel.step(Doing.IMPORT, str(number), IMPORT_SECONDS)
        self.guards.uses_random = "random" in source
        terms = CaseTerms(
            is_program=self.bench.is_program,
            ignore=self.bench.ignore,
            prints=task.prints,
            is_strict=False,
        )
        variant = Implementation(self.load(source), task.names, terms, ACCIDENTS)
        writes = may_write([source.encode(), *self.bench.files.values()])
        if len(task.sources) == 1:
            variant.describe = self.describe
        output, accidents = self.guards.output, 0
        observations, steps, printed = [], [], []
        for place, case in enumerate(task.cases):
            self.channel.step(Doing.CASE, f"{number} {place}", task.seconds)
            self.guards.reset()
            if writes:
                restore(self.files.folder, self.bench.files)
            self.meter.start(task.most_steps[place])
            output.has_printed, output.first_place = False, None
            try:
                observations.append(written(variant.run(case)))
            except (OutOfSteps, *ACCIDENTS):
                if task.gives_up:
                    raise
                observations.append("")
                accidents += 1
            steps.append(self.meter.steps)
            printed.append(output.first_place.line if output.first_place else 0)
            if accidents > MOST_ACCIDENTS and len(task.sources) > 1:
                break
        return Surveyed(tuple(observations), tuple(steps), tuple(printed))

    def load(self, source: str) -> ModuleType:
        path = self.files.path(f"{self.bench.module}.py")
        code = compile(counting_steps(source), path, "exec", dont_inherit=True)
        self.guards.reset()
        self.meter.start(MOST_STEPS_TO_LOAD)
        if self.bench.is_program:
            return script_module(code, self.bench.ignore)
        module = sys.modules[self.bench.module] = ModuleType(self.bench.module)
        module.__file__ = path
        exec(code, vars(module))
        return module
