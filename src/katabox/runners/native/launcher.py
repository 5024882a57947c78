"""How a sandbox's Python is started: the same command, wrapped by a launcher if there is one."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache

import katabox

Launcher = Callable[[Sequence[str], str], list[str]]
"""Turns a command and its scratch folder into the command that is really run."""

WITH_PYTEST = b"p"  # An order to the fork server is one byte.
KILL = 9  # Importing `signal` for it would slow the start.
# Collecting garbage during the imports would only slow the start; the sandbox turns it on again.
BOOT = (
    "import gc, sys; gc.disable(); n = int(sys.argv[1]) + 2; sys.path[:] = sys.argv[n:]; "
    "given = sys.argv[2:n]; del sys.argv[1:]; from {} import main; main(*given)"
)
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def is_wine() -> bool:
    """Asked about another process, Wine answers about the one that asks."""
    if sys.platform == "win32":
        import ctypes

        return hasattr(ctypes.windll.ntdll, "wine_get_version")
    return False


def python_command(module: str, *arguments: str) -> list[str]:
    """Return the command that calls the module's `main`."""
    # On Windows a virtual environment's python.exe only starts the real one, which uses the time.
    python = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
    boot = BOOT.format(module)
    return [python, "-S", "-c", boot, str(len(arguments)), *arguments, *import_paths()]


def import_paths() -> list[str]:
    """Where a sandbox finds katabox and pytest. It never searches the current folder."""
    own = os.path.dirname(katabox.__path__[0])
    here = os.path.realpath(os.getcwd())
    paths = [path for path in sys.path if path and os.path.realpath(path) != here]
    return list(dict.fromkeys(map(os.path.realpath, [*paths, own])))


def environment(scratch: str) -> dict[str, str]:
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    fixed = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    frugal = {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
    return kept | dict.fromkeys(HOMES, scratch) | fixed | frugal
