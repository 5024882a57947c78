"""The trusted worker's Python: it takes the page's calls, and answers each of them once."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from importlib import import_module
from itertools import count
from typing import Any, Protocol

from katabox.errors import InputError, KataFaultError, MachineError
from katabox.feedback.running import still_running
from katabox.messages import Message, say
from katabox.protocol.codec import hints_of
from katabox.protocol.facts import Place
from katabox.runners.browser.runner import BrowserRunner, Job
from katabox.runners.browser.workers import WorkerControl

from .calls import EXPOSED, Batches, CallError, Running, progress_listener, result_of
from .serialization import as_annotated, packed, unpacked

OWN_SCOPE = 0  # Of whoever is using the page. Each student of a class gets a later one.


class Page(WorkerControl, Protocol):
    def answer(self, call: int, kind: str, text: str, attached: Sequence[bytes]) -> None:
        """`kind` is "result", "progress", "running" or "error"."""


class RpcServer:
    def __init__(self, page: Page, cores: int) -> None:
        self.page, self.runner = page, BrowserRunner(page, cores)
        self.jobs: dict[int, Job] = {}
        self.batches: dict[int, Generator[Job, None, None]] = {}
        self.scopes = count(OWN_SCOPE + 1)

    def call(self, call: int, module: str, name: str, text: str, attached: Sequence[Any]) -> None:
        try:
            import_module(module)
            function = EXPOSED[module, name]
            given, hints = unpacked(text, attached), hints_of(function)
            self.listen_to(call)
            result = function(**{key: as_annotated(given[key], hints[key]) for key in given})
        except BaseException as error:
            self.fail(call, error)
            return
        if isinstance(result, Batches):
            self.batches[call] = self.jobs_of(call, result)
            self.submit_next(call)
        elif isinstance(result, Generator):
            succeed = partial(self.succeed, call, result_of(function))
            self.jobs[call] = self.job(call, result, OWN_SCOPE, succeed)
            self.runner.submit(self.jobs[call])
        else:
            self.succeed(call, result_of(function), result)

    def job(
        self,
        call: int,
        asking: Generator[Any, Any, Any],
        scope: int,
        succeed: Callable[[Any], None],
    ) -> Job:
        def tell(place: Place) -> None:
            self.page.answer(call, "running", *packed(Running(place, still_running(place))))

        return Job(self.listened_to(call, asking), scope, succeed, partial(self.fail, call), tell)

    def jobs_of(self, call: int, result: Batches) -> Generator[Job, None, None]:
        """Each check is a job of its own, so that other calls can go in between."""
        for batch, scope in zip(result.batches, self.scopes, strict=False):
            try:
                for asking in batch:
                    yield self.job(call, asking, scope, lambda _: self.submit_next(call))
            finally:
                self.runner.close_scope(scope)

    def submit_next(self, call: int) -> None:
        self.listen_to(call)
        try:
            self.jobs[call] = next(self.batches[call])
        except StopIteration:
            self.succeed(call, None, None)
        except BaseException as error:
            self.fail(call, error)
        else:
            self.runner.submit(self.jobs[call])

    def cancel(self, call: int) -> None:
        if job := self.jobs.get(call):
            self.runner.cancel(job)
        self.forget(call)

    def forget(self, call: int) -> None:
        self.jobs.pop(call, None)
        if jobs := self.batches.pop(call, None):
            jobs.close()

    def listen_to(self, call: int) -> None:
        progress_listener.set(lambda done: self.page.answer(call, "progress", *packed(done)))

    def listened_to(self, call: int, asking: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Other calls run between a generator's steps, so each step must say whose it is."""
        resume: Any = partial(next, asking)
        while True:
            self.listen_to(call)
            try:
                requests = resume()
            except StopIteration as done:
                return done.value
            try:
                resume = partial(asking.send, (yield requests))
            except GeneratorExit:
                asking.close()
                raise
            except Exception as error:
                resume = partial(asking.throw, error)

    def succeed(self, call: int, kind: Any, result: object) -> None:
        self.forget(call)
        try:
            self.page.answer(call, "result", *packed(result, kind))
        except (TypeError, ValueError, MemoryError) as error:
            self.fail(call, error)

    def fail(self, call: int, error: BaseException) -> None:
        self.forget(call)
        self.page.answer(call, "error", *packed(call_error(error)))


def call_error(error: BaseException) -> CallError:
    message = Message(error)
    if isinstance(error, InputError):
        return CallError("kata" if isinstance(error, KataFaultError) else "input", message, message)
    if isinstance(error, MemoryError):
        message = say("the page ran out of memory")
    if isinstance(error, MachineError | MemoryError):
        return CallError("machine", message, message)
    from traceback import format_exception

    message = say("katabox has a fault: {kind}: {error}", kind=type(error).__name__, error=error)
    return CallError("bug", message, message, "".join(format_exception(error)))
