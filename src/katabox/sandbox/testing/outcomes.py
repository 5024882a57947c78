"""Making the facts of a test's end from its error and its calls."""

import re
import sys
from types import ModuleType

import pytest

from katabox.protocol.facts import Cause, Comparison, ErrorInfo, Outcome, Status
from katabox.protocol.values import shortened
from katabox.sandbox.errors import error_info_of, place_of, traceback_lines, with_values
from katabox.sandbox.loader import LearnersFiles

from .recorder import Recorder, WrongCallError
from .session import UncollectedError

UNMET = re.compile(
    r"DID NOT RAISE(?: (?:<class ')?(?:\w+\.)*(\w+)(?:'>)?$)?|(?:(\w+)|\(.*\)) not raised"
)


class Outcomes:
    def __init__(self, recorder: Recorder, files: LearnersFiles, tests: tuple[str, ...]) -> None:
        self.recorder, self.folder = recorder, files.folder
        self.test_paths = set(map(files.path, tests))

    def of(
        self, status: Status, error: BaseException | None, comparison: Comparison | None = None
    ) -> Outcome:
        asked = self.recorder.asked
        # What this reads from the kata must not count as the test's own calls.
        was_busy, self.recorder.is_busy = self.recorder.is_busy, True
        try:
            has_passed = status is Status.PASSED
            info = None if has_passed else self.error_info(error)
            is_assertion = info is not None and info.cause is Cause.ASSERTION
            # A test that asks nothing itself can only have failed on what was asked before it.
            source = asked if asked.calls or status is not Status.FAILED else self.recorder.shared
            wording_at = {place_of(stack, self.folder) for stack in asked.wording_at}
            return Outcome(
                status,
                info,
                comparison if is_assertion else None,
                asked.calls,
                tuple(asked.log),
                None if has_passed else asked.last(),
                source.outside,
                asked.last_was_outside,
                source.varies,
                asked.unpromised,
                shared_calls=self.recorder.shared.calls,
                uncounted=source.uncounted,
                wording_at=tuple(sorted(filter(None, wording_at))),
                has_set_aside=asked.has_set_aside,
            )
        finally:
            self.recorder.is_busy = was_busy

    def error_info(self, error: BaseException | None) -> ErrorInfo:
        if error is None:
            return ErrorInfo(Cause.UNEXPECTED_PASS)
        in_tests = [line for line in traceback_lines(error) if line[0] in self.test_paths]
        info = error_info_of(error, self.folder)._replace(
            test_place=place_of(in_tests, self.folder)
        )
        if isinstance(error, AssertionError | pytest.fail.Exception):
            # pytest and unittest say only in words that an expected error did not come.
            unmet = UNMET.match(info.message)
            name = unmet and (unmet[1] or unmet[2])
            return info._replace(cause=Cause.ASSERTION, did_not_raise=bool(unmet), name=name)
        if isinstance(error, WrongCallError):
            name, count = error.args
            return info._replace(cause=Cause.WRONG_CALL, name=name, message=str(count))
        if isinstance(error, pytest.FixtureLookupError):
            return info._replace(cause=Cause.NO_FIXTURE, name=error.argname, message="")
        if isinstance(error, UncollectedError):
            message = shortened(" ".join(str(error).replace(self.folder, "").split()))
            return ErrorInfo(Cause.UNCOLLECTED, message=message)
        if info.cause is Cause.PROGRAM:
            return info
        if isinstance(error, AttributeError) and self.holds_definitions(error.obj):
            return info._replace(cause=Cause.NOT_IN_MODULE)
        if self.is_prying(error):
            return info._replace(cause=Cause.PRYING)
        return with_values(info, error, self.folder) if self.recorder.is_detailed else info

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
