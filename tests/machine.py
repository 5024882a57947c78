"""Watching and imitating the machine that sandboxes run on."""

from contextlib import suppress
from pathlib import Path

LIKE_WINDOWS = (
    "import os, signal, sys; sys.modules.update(resource=None, fcntl=None); "
    "[vars(os).pop(n, None) for n in ('fork', 'killpg', 'setsid', 'getpgid', 'register_at_fork')]; "
    "[vars(signal).pop(n, None) for n in ('SIGALRM', 'SIGUSR1', 'alarm', 'setitimer')]; "
)


def processes_in(folder):
    """Return the ids of the processes that work in this folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            found += [int(process.name)] if str(folder) in str((process / "cwd").readlink()) else []
    return found
