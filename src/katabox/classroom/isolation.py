"""Running workers inside bubblewrap: no network, no lasting writes, and only Python in view."""

import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from katabox.practice.processes import Launcher, can_start

SYSTEM_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/nix/store"),
)
PACKAGES = ("katabox", "pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
SCRATCH_BYTES = 128 * 2**20


def visible_paths() -> list[str]:
    """What Python needs. Other folders on its path may hold a teacher's files, and stay hidden."""
    paths = [*SYSTEM_LIBRARIES, *(f"{sys.base_prefix}/{name}" for name in ("lib", "lib64"))]
    paths += [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    for spec in filter(None, map(find_spec, PACKAGES)):
        paths += spec.submodule_search_locations or [str(spec.origin)]
    return [path for path in paths if not any(Path(o) in Path(path).parents for o in paths)]


def bubblewrap(private: Sequence[Path]) -> Launcher | None:
    """Return a launcher that has just been seen to work here, or None."""
    program = shutil.which("bwrap")
    if program is None:
        return None
    python, visible = str(Path(sys.executable).resolve()), visible_paths()
    options = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--dev", "/dev"]
    for path in dict.fromkeys([*visible, python]):
        options += ["--ro-bind-try", path, path]
    for folder in private:
        if folder.is_dir() and any(folder.is_relative_to(path) for path in visible):
            options += ["--tmpfs", str(folder), "--remount-ro", str(folder)]

    def launcher(size_limit: list[str]) -> Launcher:
        return lambda command, scratch: [
            *options,
            *[*size_limit, "--tmpfs", str(scratch), "--chdir", str(scratch)],
            *["--remount-ro", "/dev", "--remount-ro", "/", "--", python, *command[1:]],
        ]

    # Older versions of bubblewrap cannot limit the scratch folder's size.
    return next(filter(can_start, [launcher(["--size", str(SCRATCH_BYTES)]), launcher([])]), None)
