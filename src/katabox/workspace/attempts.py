"""Setting an attempt aside as plain files, so that the kata can be done afresh."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from katabox.files.writing import create
from katabox.packs import Kata
from katabox.workspace.files import is_environment, work_files
from katabox.workspace.layout import ATTEMPTS
from katabox.workspace.workspace import Workspace

KEEP_PYTEST_OUT = b"""\
# These attempts are set aside, so pytest skips them unless you run it inside one.
from pathlib import Path

collect_ignore = [path.name for path in Path(__file__).parent.iterdir()]
"""


def start_again(workspace: Workspace, kata: Kata) -> Path:
    """Return the folder that the attempt was moved to.

    The kata's own folder stays, because a terminal or an editor is usually in it. So the files
    cannot move in one step. They are copied first, and a kill always leaves the attempt whole in
    one place or the other.
    """
    history, attempts = workspace.history(kata), workspace.root / ATTEMPTS
    numbers = count(history.summary().attempt)
    number = next(n for n in numbers if not os.path.lexists(attempts / f"{kata.id}-{n}"))
    aside = attempts / f"{kata.id}-{number}"
    workspace.folder(kata).mkdir(exist_ok=True)
    create(attempts / "conftest.py", KEEP_PYTEST_OUT)
    copy_work(workspace.folder(kata), aside)
    history.append("again", attempt=number + 1)
    with suppress(FileNotFoundError):  # First, so that no half-emptied folder counts as passed.
        move(history.mark, aside / history.mark.name)
    move_contents(workspace.folder(kata), aside)
    workspace.start(kata)
    return aside


def copy_work(folder: Path, aside: Path) -> None:
    draft = aside.with_name(f".{aside.name}.tmp")
    shutil.rmtree(draft, ignore_errors=True)  # Only ever copies.
    try:
        draft.mkdir()
        for path in work_files(folder):
            copy = draft / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        draft.rename(aside)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def move_contents(folder: Path, aside: Path) -> None:
    """Move the originals over the copies, so that even a save made just now is kept."""
    for path in sorted(folder.iterdir()):
        target = aside / path.name
        if is_environment(path):
            continue  # It would not work anywhere else.
        if path.is_symlink() and target.exists():
            path.unlink()  # The copy has its text. Moved, the link might point at nothing.
        elif target.is_dir():
            move_contents(path, target)
            with suppress(OSError):
                path.rmdir()
        else:
            move(path, target)


def move(path: Path, target: Path) -> None:
    try:
        path.replace(target)  # On Windows, `shutil.move` would write over the copy bit by bit.
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, target)  # The kata's folder is a link to another disk.
