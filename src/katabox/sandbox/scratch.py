"""The folder that cases run in, put back as it was whenever one may have written there."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

WRITING_WORDS = (
    b"open",
    b"write",
    b"mkdir",
    b"touch",
    b"unlink",
    b"shutil",
    b"import os",
    b"sqlite",
)
MOST_WRITTEN = 30_000_000
LONG_AGO = 10**18  # In nanoseconds. Any later change then shows, however coarse the clock.


def may_write(sources: Iterable[bytes]) -> bool:
    """Looking at the folder takes longer than most cases, so it waits for a reason."""
    return any(word in source for source in sources for word in WRITING_WORDS)


def is_overfull(folder: str, files: Mapping[str, bytes]) -> bool:
    """Whether far more has been written here than any case needs."""
    sizes = (entry.stat().st_size for entry in os.scandir(folder) if entry.is_file())
    return sum(sizes) > sum(map(len, files.values())) + MOST_WRITTEN


def lay_out(folder: str, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = os.path.join(folder, *name.split("/"))
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as copy:
            copy.write(content)
        os.utime(path, ns=(LONG_AGO, LONG_AGO))


def restore(folder: str, files: Mapping[str, bytes]) -> None:
    """Leave these files in the folder, as they are given, and nothing else."""
    os.chdir(folder)
    folders = {name.partition("/")[0] for name in files if "/" in name}
    changed = {name: content for name, content in files.items() if "/" not in name}
    for entry in list(os.scandir(folder)):
        with suppress(OSError):  # Windows keeps a file that the code has left open.
            if entry.name in changed and entry.stat().st_mtime_ns == LONG_AGO:
                del changed[entry.name]
            elif not entry.is_dir(follow_symlinks=False):
                os.remove(entry.path)
            elif entry.name not in folders:
                from shutil import rmtree

                rmtree(entry.path)
    for name, content in changed.items():
        with suppress(OSError, ValueError):  # A name that this system refuses.
            lay_out(folder, {name: content})
