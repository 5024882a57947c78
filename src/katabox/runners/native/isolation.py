"""Launchers that keep a student's code away from the teacher's files."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from katabox.errors import InputError
from katabox.protocol.work import PYTEST_MODULES

from .launcher import Launcher, environment, python_command
from .sandboxes import can_fork, scratch_folder

SYSTEM_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/etc/ld.so.cache", "/nix/store"),
)
SOLUTIONS = Path(__file__).resolve().parents[2] / "katas"
SCRATCH_BYTES = 128 * 2**20
APPARMOR_LIMIT = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
APPARMOR_SIGNS = ("setting up uid map", "RTM_NEWADDR")
APPARMOR_REMEDY = (
    "On Ubuntu 24.04 and later, AppArmor is the likely cause: lift its limit until the next "
    "restart with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
)


class NoIsolationError(InputError):
    """Its message says why, and on Linux how to mend that."""


def bubblewrap(private: Sequence[Path]) -> Launcher:
    """Return a working launcher with no network, lasting writes or view of `private`."""
    if not can_fork():
        raise NoIsolationError("student code can be isolated only on Linux, with bubblewrap")
    if (program := shutil.which("bwrap")) is None:
        raise NoIsolationError("bubblewrap is not installed (`sudo apt install bubblewrap`)")
    python, visible = os.path.realpath(sys.executable), visible_paths()
    options = [program, "--unshare-all", "--cap-drop", "ALL", "--dev", "/dev"]
    for path in dict.fromkeys([*visible, python]):
        options += ["--ro-bind-try", path, path]
    for folder in (SOLUTIONS, *private):
        if folder.is_dir() and any(folder.is_relative_to(path) for path in visible):
            options += ["--tmpfs", str(folder), "--remount-ro", str(folder)]

    def launcher(size_limit: list[str]) -> Launcher:
        return lambda command, scratch: [
            *options,
            *[*size_limit, "--tmpfs", scratch, "--chdir", scratch],
            *["--remount-ro", "/dev", "--remount-ro", "/", "--", python, *command[1:]],
        ]

    # Older versions of bubblewrap cannot limit the scratch folder's size.
    for attempt in (launcher(["--size", str(SCRATCH_BYTES)]), launcher([])):
        if (said := why_it_fails(attempt)) is None:
            return attempt
    remedy = f" {APPARMOR_REMEDY}" if is_apparmor(str(said)) else ""
    raise NoIsolationError(f'bubblewrap does not work here: "{said}".{remedy}'.rstrip("."))


def is_apparmor(said: str) -> bool:
    is_limited = APPARMOR_LIMIT.is_file() and APPARMOR_LIMIT.read_text().strip() == "1"
    return is_limited or any(sign in said for sign in APPARMOR_SIGNS)


def visible_paths() -> list[str]:
    """What Python needs, with links followed. Other folders on its path stay hidden."""
    prefixes = (Path(sys.base_prefix), Path(sys.executable).resolve().parents[2])
    paths = [prefix / name for prefix in prefixes for name in ("lib", "lib64")]
    paths += [Path(p) for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
    paths.append(Path(sys.prefix, "pyvenv.cfg"))
    for spec in filter(None, map(find_spec, ("katabox", *PYTEST_MODULES))):
        origin = Path(str(spec.origin))  # An installer may link each file to a cache of its own.
        is_package = bool(spec.submodule_search_locations)
        paths += [origin.parent, origin.resolve().parent] if is_package else [origin]
    real = list(dict.fromkeys([*map(Path, SYSTEM_LIBRARIES), *(path.resolve() for path in paths)]))
    return [str(path) for path in real if not any(other in path.parents for other in real)]


def as_user(name: str) -> Launcher:
    """Return a launcher, just seen to work, that runs sandboxes as another user. It needs root."""
    if sys.platform != "linux" or (program := shutil.which("setpriv")) is None:
        raise NoIsolationError("running as another user needs Linux, and setpriv from util-linux")
    import pwd

    try:
        user = pwd.getpwnam(name)
    except KeyError:
        raise NoIsolationError(f"there is no user {name!r}") from None
    if os.geteuid() != 0 or user.pw_uid == 0:
        raise NoIsolationError(f"to run student code as {name}, be root and name another user")
    becoming = [f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]

    def launcher(command: Sequence[str], scratch: str) -> list[str]:
        os.chown(scratch, user.pw_uid, user.pw_gid)
        return [program, *becoming, "--no-new-privs", "--", *command]

    if said := why_it_fails(launcher):
        raise NoIsolationError(f'the user {name} cannot run the checker: "{said}"')
    return launcher


def why_it_fails(launcher: Launcher) -> str | None:
    with scratch_folder() as folder:
        scratch = os.path.realpath(folder)
        done = subprocess.run(
            launcher(python_command(f"{__package__}.probe"), scratch),
            env=environment(scratch),
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"it ended with status {done.returncode}") if done.returncode else None
