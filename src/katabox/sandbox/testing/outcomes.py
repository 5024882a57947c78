"""Making the facts of a test's end from its error and its trace."""

import re
import sys
from types import ModuleType

import pytest

from katabox.protocol.facts import Cause, Comparison, Outcome, Status, Trouble
from katabox.protocol.values import shortened

from ..loading import LearnersFiles
from ..troubles import place_of, traceback_lines, trouble_of, with_values
from .recording import Recorder, WrongCallError
from .session import UncollectedError


class Outcomes:
    def __init__(self, recorder: Recorder, files: LearnersFiles, tests: tuple[str, ...]) -> None:
        self.recorder, self.folder = recorder, files.folder
        self.test_paths = set(map(files.path, tests))

    def of(
        self, status: Status, error: BaseException | None, comparison: Comparison | None = None
    ) -> Outcome:
        trace = self.recorder.trace
        was_busy, self.recorder.is_busy = (
            self.recorder.is_busy,
            True,
        )  # Our looks are not its looks.
        try:
            has_passed = status is Status.PASSED
            trouble = None if has_passed else self.trouble(error)
            is_assertion = trouble is not None and trouble.cause is Cause.ASSERTION
            return Outcome(
                status,
                trouble,
                comparison if is_assertion else None,
                trace.calls,
                tuple(trace.log),
                None if has_passed else trace.last(),
                trace.outside,
                trace.last_was_outside,
                trace.varies,
                trace.unpromised,
            )
        finally:
            self.recorder.is_busy = was_busy

    def trouble(self, error: BaseException | None) -> Trouble:
        if error is None:
            return Trouble(Cause.UNEXPECTED_PASS)
        in_tests = [line for line in traceback_lines(error) if line[0] in self.test_paths]
        trouble = trouble_of(error, self.folder)._replace(
            test_place=place_of(in_tests, self.folder)
        )
        if isinstance(error, AssertionError | pytest.fail.Exception):
            return trouble._replace(cause=Cause.ASSERTION)
        if isinstance(error, WrongCallError):
            name, count = error.args
            return trouble._replace(cause=Cause.WRONG_CALL, name=name, message=str(count))
        if isinstance(error, pytest.FixtureLookupError):
            return trouble._replace(cause=Cause.NO_FIXTURE, name=error.argname, message="")
        if isinstance(error, UncollectedError):
            message = shortened(" ".join(str(error).replace(self.folder, "").split()))
            return Trouble(Cause.UNCOLLECTED, message=message)
        if trouble.cause is Cause.PROGRAM:
            return trouble
        if isinstance(error, AttributeError) and self.holds_definitions(error.obj):
            return trouble._replace(cause=Cause.NOT_IN_MODULE)
        if self.is_prying(error):
            return trouble._replace(cause=Cause.PRYING)
        return with_values(trouble, error, self.folder) if self.recorder.is_detailed else trouble

    def holds_definitions(self, owner: object) -> bool:
        is_the_katas_class = isinstance(owner, type) and self.recorder.is_the_katas(owner)
        return is_the_katas_class or isinstance(owner, ModuleType)

    def is_prying(self, error: BaseException) -> bool:
        """Python says only in words which object could not be indexed, unpacked or added."""
        if type(error).__name__ == "PicklingError":  # No import can reach the reference's classes.
            return self.recorder.reference.__name__ in str(error)
        if type(error) is not TypeError:
            return False
        members = vars(self.recorder.reference).items()
        classes = [n for n, v in members if isinstance(v, type) and self.recorder.is_the_katas(v)]
        return bool(re.search(rf"'({'|'.join(['Opaque', *classes])})'|non-iterable", str(error)))


def status_of(error: BaseException) -> Status:
    unittests_skip = getattr(sys.modules.get("unittest"), "SkipTest", pytest.skip.Exception)
    is_skip = isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception, unittests_skip))
    return Status.SKIPPED if is_skip else Status.FAILED
