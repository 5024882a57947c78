"""Running cases on a learner's code, with no reference and no expected answer in reach."""

from types import ModuleType

from katabox.protocol.events import Finished, Loaded, Observed, Printed
from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import written
from katabox.protocol.requests import CodeBench, RunCases
from katabox.protocol.steps import Doing

from .cases import Implementation, use_compiled_cases
from .channel import Channel
from .errors import ACCIDENTS, DiskFullError, SpoiltError, error_info_of, with_values
from .guards import Guards
from .loader import LearnersFiles
from .shapes import shapes_in

LARGEST_BATCH = 1_000_000


class CodeRunner:
    def __init__(self, bench: CodeBench, channel: Channel) -> None:
        self.bench, self.channel = bench, channel
        self.files = LearnersFiles(bench.files)
        uses_random = any(b"random" in content for content in bench.files.values())
        self.guards = Guards(self.files.folder, channel, uses_random)

    def perform(self, task: RunCases) -> Finished:
        try:
            self.run_cases(task)
        except DiskFullError:
            raise
        except BaseException as error:
            raise SpoiltError(with_values(self.describe(error), error, self.files.folder)) from None
        return Finished()

    def describe(self, error: BaseException) -> ErrorInfo:
        return error_info_of(error, self.files.folder)

    def run_cases(self, task: RunCases) -> None:
        use_compiled_cases(task.compiled)
        learner = self.load()
        batch: list[str] = []
        size = 0
        for number, case in enumerate(task.cases):
            learner = self.load() if task.each_afresh and number else learner
            if number == task.reported_singly:  # Whichever of the rest is shown is run again.
                learner.describe = lambda error: None
            self.channel.step(Doing.CASE, str(number), task.seconds)
            self.guards.reset()
            batch.append(written(learner.run(case)))
            size += len(batch[-1])
            if number < task.reported_singly or size > LARGEST_BATCH:
                self.channel.send(Observed(tuple(batch)))
                batch, size = [], 0
        self.channel.send(Observed(tuple(batch)))
        if self.guards.output.has_printed:
            self.channel.send(Printed(self.guards.output.first_place))

    def load(self) -> Implementation:
        file, names = f"{self.bench.module}.py", self.bench.names
        self.channel.import_step(file)
        self.guards.reset()
        self.files.forget()
        module = self.files.load(file)
        self.channel.send(Loaded(shapes_in(module, names), own_callables(module)))
        self.guards.output.has_printed = False  # Printing on import breaks no rule.
        return Implementation(module, names, ACCIDENTS, self.describe)


def own_callables(module: ModuleType) -> tuple[str, ...]:
    return tuple(
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    )
