"""Turning an exception into facts."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import FrameType

from katabox.protocol.facts import Cause, ErrorInfo, Place
from katabox.protocol.values import shortened

Lines = list[tuple[str, int]]
LITTLE_ON_DISK = 20 * 2**20


class Stopped(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class SpoiltError(BaseException):
    """Ends the task, and with it the sandbox."""

    def __init__(self, error_info: ErrorInfo) -> None:
        self.error_info = error_info


class DiskFullError(BaseException):
    pass


class ProgramRefusedError(PermissionError):
    pass


ACCIDENTS = (Stopped, SystemExit, KeyboardInterrupt, RecursionError, MemoryError)
CAUSES: dict[type[BaseException], Cause] = {
    SystemExit: Cause.EXIT,
    RecursionError: Cause.RECURSION,
    MemoryError: Cause.MEMORY,
    NotImplementedError: Cause.UNWRITTEN,
    ProgramRefusedError: Cause.PROGRAM,
}


def error_info_of(error: BaseException, folder: str) -> ErrorInfo:
    """Describe an error. `folder` holds the learner's files."""
    lines = traceback_lines(error)
    cause = next((CAUSES[kind] for kind in CAUSES if isinstance(error, kind)), Cause.ERROR)
    if isinstance(error, Stopped):
        cause = error.cause
    elif cause is Cause.ERROR and is_from_multiprocessing(lines):
        cause = Cause.PROGRAM  # Where it fails first differs from one system to another.
    elif isinstance(error, OSError):
        check_disk(folder)
    elif isinstance(error, SyntaxError) and (error.filename or "").startswith(folder):
        lines.append((str(error.filename), error.lineno or 1))
    name = getattr(error, "name", None) if isinstance(error, NameError | AttributeError) else None
    return ErrorInfo(
        cause,
        type(error).__name__,
        message_of(error, folder),
        place_of(lines, folder),
        name=name if type(name) is str else None,
    )


def with_values(info: ErrorInfo, error: BaseException, folder: str) -> ErrorInfo:
    """Add what the learner's innermost function could see. It is too slow to do for every case."""
    innermost, trace = None, error.__traceback__
    while trace:
        innermost = trace if trace.tb_frame.f_code.co_filename.startswith(folder) else innermost
        trace = trace.tb_next
    if info.cause is not Cause.ERROR or innermost is None or isinstance(error, SyntaxError):
        return info
    from .variables import columns_at, values_in

    return info._replace(values=values_in(innermost.tb_frame), columns=columns_at(innermost))


def is_from_multiprocessing(lines: Lines) -> bool:
    return any(f"{os.sep}multiprocessing{os.sep}" in file for file, _ in lines)


def message_of(error: BaseException, folder: str) -> str:
    message = ""
    with suppress(Exception):
        message = "" if isinstance(error, Stopped) else str(getattr(error, "msg", error))[:5000]
    if isinstance(error, TypeError):  # Only later Pythons guess at a keyword.
        message = message.partition(". Did you mean '")[0]
    return shortened(" ".join(message.replace(folder + os.sep, "").split()))


def check_disk(folder: str) -> None:
    """Raise DiskFullError if nothing can be written, and the learner's code did not see to that."""
    scratch = os.path.dirname(folder)
    try:
        with open(os.path.join(scratch, ".room"), "wb") as probe:
            probe.write(bytes(1 << 16))
    except OSError as error:
        if is_out_of_room(error) and sum(sizes_in(scratch)) < LITTLE_ON_DISK:
            raise DiskFullError(f"{error.strerror}: {scratch}") from None


def is_out_of_room(error: OSError) -> bool:
    import errno

    return error.errno in (errno.ENOSPC, errno.EDQUOT)


def sizes_in(folder: str) -> Iterator[int]:
    for parent, _, names in os.walk(folder):
        yield from (4096 + os.lstat(os.path.join(parent, name)).st_size for name in names)


def stack_lines(frame: FrameType | None) -> Lines:
    """Return the file and line of each frame, innermost last."""
    lines = []
    while frame:
        lines.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return lines[::-1]


def traceback_lines(error: BaseException) -> Lines:
    """Return the file and line of each frame, innermost last."""
    lines, trace = [], error.__traceback__
    while trace:
        lines.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno or 1))
        trace = trace.tb_next
    return lines


def place_of(lines: Iterable[tuple[str, int]], folder: str) -> Place | None:
    """Return the last of these lines that is in the learner's folder."""
    prefix = folder + os.sep
    for file, line in reversed(list(lines)):
        if file.startswith(prefix):
            return Place(file.removeprefix(prefix).replace(os.sep, "/"), line)
    return None
