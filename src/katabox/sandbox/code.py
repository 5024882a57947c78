"""Running cases on a learner's code, with no reference and no expected answer in reach."""

from collections import deque
from itertools import takewhile
from types import ModuleType

from katabox.protocol.events import Finished, Loaded, Observed, Printed
from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import is_test, written
from katabox.protocol.requests import CodeBench, RunCases
from katabox.protocol.script import script_module
from katabox.protocol.steps import Doing

from .cases import Implementation, silence_prompts, use_compiled_cases
from .channel import Channel
from .errors import ACCIDENTS, DiskFullError, SpoiltError, error_info_of, with_values
from .guards import Guards
from .loader import LearnersFiles
from .scratch import is_overfull, may_write, restore
from .shapes import shapes_in

LARGEST_BATCH = 1_000_000
COLLECTING_SECONDS = 10  # Pytest itself may have to be imported.


class CodeRunner:
    def __init__(self, bench: CodeBench, channel: Channel) -> None:
        self.bench, self.channel = bench, channel
        self.files = LearnersFiles(bench.files)
        contents = [*bench.files.values(), *dict(bench.terms.hidden).values()]
        uses_random = any(b"random" in content for content in contents)
        self.may_write = may_write(bench.files.values())
        self.guards = Guards(self.files.folder, channel, uses_random)
        silence_prompts()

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
        tests = list(takewhile(is_test, task.cases))
        if tests:
            self.run_tests(tests, task.seconds)
            learner = self.load() if len(tests) < len(task.cases) else learner
        batch: list[str] = []
        size = 0
        for number, case in enumerate(task.cases[len(tests) :], start=len(tests)):
            learner = self.load() if task.each_afresh and number else learner
            if number == task.reported_singly:  # Whichever of the rest is shown is run again.
                learner.describe = lambda error: None
            self.channel.step(Doing.CASE, str(number), task.seconds)
            self.guards.reset()
            # Code that has filled the folder would fill it for every case, and seem merely slow.
            writes = self.may_write or "write" in case or "open" in case
            if writes and not is_overfull(self.files.folder, self.bench.files):
                restore(self.files.folder, self.bench.files)
            batch.append(written(learner.run(case)))
            size += len(batch[-1])
            if number < task.reported_singly or size > LARGEST_BATCH:
                self.channel.send(Observed(tuple(batch)))
                batch, size = [], 0
        self.channel.send(Observed(tuple(batch)))
        if self.guards.output.has_printed:
            self.channel.send(Printed(self.guards.output.first_place))

    def run_tests(self, tests: list[str], seconds: float) -> None:
        """The teacher's tests come first in a task, in their own order."""
        from .suite import Ended, Suite, UncollectedTestsError, seen_of

        numbers = {test: number for number, test in enumerate(tests)}
        observations: dict[str, str] = {}
        waiting = deque(tests)

        def begin(test: str) -> None:
            self.channel.step(Doing.CASE, str(numbers[test]), seconds)
            self.guards.reset()

        def end(test: str, ended: Ended) -> None:
            if isinstance(ended.error, ACCIDENTS):
                raise ended.error
            observations[test] = written([seen_of(ended, self.describe)])
            while waiting and waiting[0] in observations:
                self.channel.send(Observed((observations[waiting.popleft()],)))

        self.channel.step(Doing.IMPORT, f"{self.bench.module}.py", COLLECTING_SECONDS)
        unrun = Ended(was_skipped=True)
        try:
            suite = Suite(self.files.folder, self.bench.terms)
            suite.run(self.bench.files, numbers.__contains__, begin, end)
        except UncollectedTestsError as error:
            unrun = Ended(error.__cause__ or error)
        while waiting:
            end(waiting[0], unrun)
        self.guards.output.has_printed = False  # What tests allow is theirs to say.

    def load(self) -> Implementation:
        names = self.bench.names
        module = self.module()
        self.channel.send(Loaded(shapes_in(module, names), own_callables(module)))
        self.guards.output.has_printed = False  # Printing on import breaks no rule.
        return Implementation(module, names, self.bench.terms, ACCIDENTS, self.describe)

    def module(self) -> ModuleType:
        """Import the code afresh. A program is only compiled, behind a module that has `run`."""
        file, terms = f"{self.bench.module}.py", self.bench.terms
        self.channel.import_step(file)
        self.guards.reset()
        self.files.forget()
        if not terms.is_program:
            return self.files.load(file)
        code = compile(self.bench.files[file], self.files.path(file), "exec", dont_inherit=True)
        return script_module(code, terms.ignore)


def own_callables(module: ModuleType) -> tuple[str, ...]:
    return tuple(
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    )
