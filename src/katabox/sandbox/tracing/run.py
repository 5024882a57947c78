"""Running one call or test under the checker's guards, and reporting its first and last steps."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from katabox.protocol.events import Finished, Traced
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.observations import Seen, written
from katabox.protocol.requests import FIRST_STEPS, LAST_STEPS, TraceCall, TraceTest
from katabox.protocol.script import printed_with, printing
from katabox.protocol.steps import Doing
from katabox.protocol.values import NOT_PLAIN, plain, promised_classes
from katabox.sandbox.cases import compiled_line
from katabox.sandbox.code import CodeRunner
from katabox.sandbox.errors import DiskFullError, Stopped, place_of, stack_lines, with_values
from katabox.sandbox.variables import brief, is_huge

from .stepper import Follower, Stepper

MOST_STEPS = 2_000_000  # About half a second.
SECONDS_TO_STOP = 0.1
RESULT_ROOM = 300


def trace(code: CodeRunner, task: TraceCall | TraceTest) -> Finished:
    """Nobody knows which steps are the last until it has ended, so a long run is made twice."""
    if isinstance(task, TraceCall) and not task.has_steps:
        code.channel.send(Run(code, task).to_its_end(Follower(code.files.folder)))
        return Finished(is_worn=True)
    first = range(1, FIRST_STEPS + 1)
    ending = Run(code, task).followed([first, last_steps(MOST_STEPS)])
    if ending is None:
        return Finished(is_worn=True)
    code.channel.send(ending)
    is_damaged = ending.error_info is not None and ending.error_info.cause is Cause.MEMORY
    if ending.steps > FIRST_STEPS and not is_damaged:
        Run(code, task).followed([last_steps(ending.steps)])
    return Finished(is_worn=True)


def last_steps(count: int) -> range:
    return range(max(FIRST_STEPS, count - LAST_STEPS) + 1, count + 1)


class Run:
    def __init__(self, code: CodeRunner, task: TraceCall | TraceTest) -> None:
        self.code, self.task, self.channel = code, task, code.channel
        self.folder, self.output = code.files.folder, code.guards.output
        self.defined: dict[str, Any] = {}
        self.has_loaded = self.is_at_the_last = self.met_a_breakpoint = self.was_stopped = False
        self.writes = 0
        sys.breakpointhook = self.pass_a_breakpoint

    def pass_a_breakpoint(self, *_: object, **__: object) -> None:
        self.met_a_breakpoint = True

    def followed(self, windows: list[range]) -> Traced | None:
        """Return how it ended, unless it was stopped, which has been reported already."""

        def stop() -> NoReturn:
            place = place_of(stack_lines(sys._getframe()), self.folder)
            ending = self.ending(error_info=ErrorInfo(Cause.TOO_SLOW, place=place))
            self.channel.send(ending._replace(steps=stepper.count - 1))
            # The code may swallow the exception, and then only the runner can end it.
            self.channel.step(Doing.CASE, "0", SECONDS_TO_STOP)
            self.was_stopped = True
            raise Stopped(Cause.TOO_SLOW)

        stepper = Stepper(self.folder, self.output, self.channel.send, windows, stop)
        ending = self.to_its_end(stepper)
        return None if self.was_stopped else ending._replace(steps=stepper.count)

    def to_its_end(self, follower: Follower) -> Traced:
        try:
            run = self.loaded()
            self.channel.step(Doing.CASE, "0", self.task.seconds)
            self.code.guards.reset()
            self.has_loaded = True
            with follower.following():
                value = run()
        except DiskFullError:
            raise
        except BaseException as error:
            info = with_values(self.code.describe(error), error, self.folder)
            raised = Seen(NOT_PLAIN, "", tuple(promised_classes(error, self.defined)))
            return self.ending(error_info=info, seen=raised)
        seen = None
        with suppress(Exception):
            seen = None if is_huge(value) else Seen(plain(value), "")
        ending = self.ending(brief(value, RESULT_ROOM), seen=seen)
        return ending._replace(returned_at=follower.returned_at)

    def ending(
        self,
        result: str | None = None,
        error_info: ErrorInfo | None = None,
        seen: Seen | None = None,
    ) -> Traced:
        observation = written([seen]) if seen and self.is_at_the_last else None
        printed = self.output.since(), self.output.since(self.writes)
        return Traced(
            0, *printed, result, observation, error_info, self.has_loaded, self.met_a_breakpoint
        )

    def loaded(self) -> Callable[[], object]:
        """Import the learner's files afresh, and return what is to be followed."""
        task, name, terms = self.task, self.code.bench.module, self.code.bench.terms
        module = self.code.module()
        if isinstance(task, TraceTest):
            from .one_test import loaded_test

            return loaded_test(self.code, module, task)
        self.defined = {n: v for n, v in vars(module).items() if n in self.code.bench.names}
        namespace: dict[str, Any] = dict(vars(module))
        namespace |= {} if name in self.code.bench.names else {name: module}
        namespace.setdefault("printed", printed_with(terms.ignore))
        namespace |= {
            n: printing(namespace[n], terms.ignore) for n in terms.prints if n in namespace
        }
        if any("pytest." in statement for statement in task.statements):
            namespace["pytest"] = __import__("pytest")
        return lambda: self.value_of(task.statements, namespace)

    def value_of(self, statements: tuple[str, ...], namespace: dict[str, Any]) -> object:
        value = None
        for number, statement in enumerate(statements, start=1):
            self.writes, self.is_at_the_last = self.output.writes, number == len(statements)
            value = eval(compiled_line(statement, False)[0], namespace)
        return value
