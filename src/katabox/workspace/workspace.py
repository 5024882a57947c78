"""A learner's workspace: its katas' folders, their histories, and the attempts set aside."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from katabox.actions import action
from katabox.errors import InputError
from katabox.files.writing import create, draft_for
from katabox.messages import say
from katabox.packs import Kata, Pack
from katabox.tutorial import TUTORIAL

from .files import is_environment, work_files
from .history import History
from .layout import ATTEMPTS, STATE
from .settings import Settings, read_settings

START = action("run `kata start`", "start a kata first")
NONE_STARTED = say("no kata is started yet: {start}", start=START)
KEEP_PYTEST_OUT = b"""\
# These attempts are set aside, so pytest skips them unless you run it inside one.
from pathlib import Path

collect_ignore = [path.name for path in Path(__file__).parent.iterdir()]
"""


class Workspace:
    def __init__(self, root: Path, settings: Settings | None = None) -> None:
        self.root = root
        self.pack, self.commits = settings or read_settings(root)

    @cached_property
    def katas(self) -> list[Kata]:
        return katas_of(self.pack)

    def folder(self, kata: Kata) -> Path:
        return self.root / kata.id

    def history(self, kata: Kata) -> History:
        return History(self.root, kata.id)

    def is_started(self, kata: Kata) -> bool:
        return self.folder(kata).is_dir()

    def started(self) -> list[Kata]:
        return list(filter(self.is_started, self.katas))

    def start(self, kata: Kata) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        self.folder(kata).mkdir(exist_ok=True)
        files = kata.starting_files()
        written = [name for name in files if create(self.folder(kata) / name, files[name])]
        self.mark_current(kata)
        return written

    def attempt_folder(self, kata: Kata, number: int) -> Path:
        return self.root / ATTEMPTS / f"{kata.id}-{number}"

    def start_again(self, kata: Kata) -> Path:
        """Set the attempt aside as plain files, and return the folder that it was moved to.

        The kata's own folder stays, because a terminal or an editor is usually in it. So the files
        cannot move in one step. They are copied first, and a kill always leaves the attempt whole
        in one place or the other.
        """
        history = self.history(kata)
        numbers = count(history.summary().attempt)
        number = next(n for n in numbers if not os.path.lexists(self.attempt_folder(kata, n)))
        aside = self.attempt_folder(kata, number)
        self.folder(kata).mkdir(exist_ok=True)
        create(aside.with_name("conftest.py"), KEEP_PYTEST_OUT)
        copy_work(self.folder(kata), aside)
        history.append("again", attempt=number + 1)
        with suppress(FileNotFoundError):  # First, so that no half-emptied folder counts as passed.
            move(history.mark, aside / history.mark.name)
        move_contents(self.folder(kata), aside)
        self.start(kata)
        return aside

    def kata_at(self, path: Path) -> Kata | None:
        return next((k for k in self.started() if path.is_relative_to(self.folder(k))), None)

    def find(self, name: str) -> Kata:
        """Return the kata with this id, or the one whose folder holds this path."""
        kata = self.kata_at(Path(name).resolve()) if Path(name).exists() else None
        return kata or named(self.pack, name)

    def require_started(self, kata: Kata) -> Kata:
        if not self.is_started(kata):
            start = action("run `kata start {kata}`", "open it first", kata=kata.id)
            raise InputError(say("{kata} is not started yet: {start}", kata=kata.id, start=start))
        return kata

    def choose(self, name: str | None) -> Kata:
        """Return the named kata, else that of the current folder, else the one last worked on."""
        if name is not None:
            return self.require_started(self.find(name))
        if kata := self.kata_at(Path.cwd()) or self.last_worked_on():
            return kata
        raise InputError(NONE_STARTED)

    def last_worked_on(self) -> Kata | None:
        return max(self.started(), key=self.last_touched, default=None)

    def mark(self, kata: Kata) -> Path:
        return self.root / STATE / "visited" / kata.id

    def mark_current(self, kata: Kata) -> None:
        with suppress(OSError):  # A read-only workspace can still be checked.
            self.mark(kata).parent.mkdir(parents=True, exist_ok=True)
            self.mark(kata).touch()

    def last_touched(self, kata: Kata) -> int:
        times = [0]
        for path in (self.mark(kata), *work_files(self.folder(kata))):
            with suppress(OSError):
                times.append(path.stat().st_mtime_ns)
        return max(times)

    @property
    def assignment(self) -> str | None:
        """The name of the assignment file, if the workspace has its own copy."""
        is_copy = self.pack.is_assignment and self.pack.folder.parent == self.root.resolve()
        return self.pack.folder.name if is_copy else None


def katas_of(pack: Pack) -> list[Kata]:
    """Every kata that can have a folder in the pack's workspace, in no order."""
    katas = pack.unordered_katas()
    return katas if pack.with_id(TUTORIAL.id) else [*katas, TUTORIAL]


def named(pack: Pack, name: str) -> Kata:
    """The tutorial goes with every pack, unless the pack has a kata of that name."""
    is_tutorial = name.lower().rstrip("/\\") == TUTORIAL.id and not pack.with_id(TUTORIAL.id)
    return TUTORIAL if is_tutorial else pack.find(name)


@contextmanager
def draft_folder(path: Path) -> Iterator[Path]:
    """Yield a hidden folder, to be filled and then renamed. No other command has the same one."""
    draft = draft_for(path)
    draft.mkdir(parents=True)  # Not by `tempfile`, whose folders only their owner can read.
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def copy_work(folder: Path, aside: Path) -> None:
    with draft_folder(aside) as draft:
        for path in work_files(folder):
            copy = draft / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        draft.rename(aside)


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
