"""A learner's files for one kata, read once so that a check sees a single moment."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from katabox.actions import action
from katabox.errors import InputError
from katabox.files.names import is_clutter
from katabox.messages import say
from katabox.protocol.work import Work

from .editors import is_check_file

MOST_FILES = 200
MOST_BYTES = 10_000_000
MOST_NEARBY_FILES = 50
ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
ENVIRONMENT_PARTS = ("bin", "include", "lib", "lib64", "scripts", "share")


def is_environment(folder: Path) -> bool:
    """Also true of the parts of one that was made right in a kata's folder, by `venv .`."""
    homes = [folder, folder.parent] if folder.name.lower() in ENVIRONMENT_PARTS else [folder]
    return any(os.path.lexists(home / sign) for home in homes for sign in ENVIRONMENT_SIGNS)


def work_files(folder: Path) -> Iterator[Path]:
    """Yield the files under a folder, without editors' leftovers or virtual environments."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not is_clutter(name) and not is_environment(Path(parent, name))
        )
        paths = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        yield from (path for path in paths if path.is_file())


def read_work(folder: Path) -> Work:
    """Read the Python files, and as many data files as the limits allow."""
    work: dict[str, bytes] = {}
    room = MOST_BYTES
    for path in sorted(work_files(folder), key=lambda path: path.suffix != ".py"):
        try:
            if len(work) < MOST_FILES and path.stat().st_size <= room:
                work[path.relative_to(folder).as_posix()] = content = path.read_bytes()
                room -= len(content)
            elif path.suffix == ".py":
                raise too_large(folder)
        except FileNotFoundError:
            continue  # An editor replaced it just now; its save will start another check.
    return work


def left_out(folder: Path, work: Work) -> list[str]:
    """The data files that were over the limits, and so are not in the work."""
    names = (path.relative_to(folder).as_posix() for path in work_files(folder))
    return [name for name in names if name not in work and not name.endswith(".py")]


def too_large(folder: Path) -> InputError:
    where = action("{folder}", "{name}", folder=folder, name=folder.name)
    text = "{where} is too large to check: the limit is {files} Python files and {size} MB"
    return InputError(say(text, where=where, files=MOST_FILES, size=MOST_BYTES // 1_000_000))


def read_nearby(root: Path) -> Work:
    """Read what looks like Python directly in the workspace's root, where work is often put."""
    nearby = {}
    for path in sorted(root.glob("*.py*"))[:MOST_NEARBY_FILES]:
        with suppress(OSError):
            if path.is_file() and not is_clutter(path.name):
                with path.open("rb") as file:
                    nearby[path.name] = file.read(MOST_BYTES // MOST_NEARBY_FILES)
    return {name: content for name, content in nearby.items() if not is_check_file(content)}


def digest(work: Work) -> str:
    from hashlib import sha256

    return sha256(repr(sorted(work.items())).encode()).hexdigest()[:16]
