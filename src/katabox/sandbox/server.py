"""The one way into a sandbox: a line that holds its bench, then a line for each task."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from katabox.protocol.codec import record_in
from katabox.protocol.events import Broke, Ending, Finished, Spoilt
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.requests import Bench, CodeBench, ReferenceBench, RunCases, Task
from katabox.protocol.steps import START_SECONDS, Doing
from katabox.protocol.survey import SurveyBench

from .channel import Channel
from .errors import DiskFullError, SpoiltError

if TYPE_CHECKING:
    from .code import CodeRunner


class Server:
    """It works in the current folder, which must be empty and is the runner's to remove."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.bench: Bench | None = None
        self.perform: Callable[[Any], Finished] | None = None

    def take(self, line: bytes) -> None:
        if self.bench is None:
            self.bench = record_in(line, Bench)
            return
        ending = self.ending_of(self.bench, record_in(line, Task))
        if isinstance(ending, Finished):
            self.channel.step(Doing.STARTING, "", START_SECONDS)
        self.channel.send(ending)

    def ending_of(self, bench: Bench, task: Task) -> Ending:
        try:
            self.perform = self.perform or performer(bench, self.channel)
            return self.perform(task)
        except SpoiltError as spoilt:
            return Spoilt(spoilt.error_info)
        except MemoryError:
            return Spoilt(ErrorInfo(Cause.MEMORY))
        except BaseException as error:
            told = str(error) if type(error).__module__.startswith("katabox") else None
            message = told or f"{type(error).__name__}: {error}"
            return Broke(message, is_the_machine=isinstance(error, DiskFullError))


def performer(bench: Bench, channel: Channel) -> Callable[[Any], Finished]:
    """Each kind of bench imports only what it needs: pytest takes longer than all the rest."""
    if isinstance(bench, ReferenceBench):
        from .reference import ReferenceRunner

        return ReferenceRunner(bench, channel).perform
    if isinstance(bench, CodeBench):
        from .code import CodeRunner

        return partial(run_or_trace, CodeRunner(bench, channel))
    if isinstance(bench, SurveyBench):
        from .survey import Surveyor

        return Surveyor(bench, channel).perform
    from .testing.rounds import RoundRunner

    return RoundRunner(bench, channel).perform


def run_or_trace(code: "CodeRunner", task: Any) -> Finished:
    if isinstance(task, RunCases):
        return code.perform(task)
    from .tracing.run import trace

    return trace(code, task)
