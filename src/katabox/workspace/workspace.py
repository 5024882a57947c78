"""A learner's workspace: its katas' folders, their histories, and the attempts set aside."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from katabox.actions import action
from katabox.errors import InputError
from katabox.files.writing import create, draft_for
from katabox.messages import say
from katabox.packs import Kata, Pack, find_kata
from katabox.packs.tasks import labelled_files, starting_files, task_in, with_bug
from katabox.packs.terms import Terms
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL

from .files import is_environment, read_work, work_files
from .history import History, iso_time, last_time_in, time_of_step
from .journal import content_of
from .layout import ATTEMPTS, KEPT, STATE, STATEMENT
from .settings import Settings, Shelf, read_settings

START = action("run `kata start`", "start a kata first")
NONE_STARTED = say("no kata is started yet: {start}", start=START)
KEEP_PYTEST_OUT = b"""\
# These attempts are set aside, so pytest skips them unless you run it inside one.
from pathlib import Path

collect_ignore = [path.name for path in Path(__file__).parent.iterdir()]
"""


class Workspace:
    """A kata's name here is that of its folder: its id, unless another pack's kata had that."""

    def __init__(self, root: Path, settings: Settings | None = None) -> None:
        self.root = root
        self.shelves, self.commits, self.catch = settings or read_settings(root)
        self.packs = [shelf.pack for shelf in self.shelves]
        self.pack = self.packs[-1]

    @cached_property
    def katas(self) -> list[Kata]:
        return katas_of(*self.packs)

    @cached_property
    def added_shelves(self) -> dict[Path, Shelf]:
        added = self.shelves[1:]
        return {kata.folder: shelf for shelf in added for kata in shelf.pack.unordered_katas()}

    def shelf_of(self, kata: Kata) -> Shelf:
        return self.added_shelves.get(kata.folder, self.shelves[0])

    def pack_of(self, kata: Kata) -> Pack:
        return self.shelf_of(kata).pack

    def name(self, kata: Kata) -> str:
        return self.shelf_of(kata).folder_of(kata.id)

    def folder(self, kata: Kata) -> Path:
        return self.root / self.name(kata)

    def history(self, kata: Kata) -> History:
        return History(self.root, self.name(kata))

    # Tasks

    def labelled(self, kata: Kata, folder: Path | None = None) -> Work:
        """Those of a kata's files that say which task they were given for."""
        paths = ((folder or self.folder(kata)) / name for name in labelled_files(kata.id))
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    def is_assigned(self, kata: Kata) -> bool:
        return kata is not TUTORIAL and self.pack_of(kata).is_assignment

    def terms(self, kata: Kata, work: Work) -> Terms:
        """An assignment sets the terms, whatever the files say. A `fix` has no bug named yet."""
        if self.is_assigned(kata):
            from katabox.packs.assignment import assigned_terms

            return assigned_terms(kata)
        return Terms() if kata is TUTORIAL else Terms(task_in(kata.id, work), self.catch)

    def whole_terms(self, kata: Kata, work: Work) -> Terms:
        if (terms := self.terms(kata, work)).task != "fix":
            return terms
        from katabox.packs.lesson import lesson_of

        return with_bug(terms, lesson_of(kata), work)

    def starting_files(self, kata: Kata, work: Work) -> dict[str, bytes]:
        """Return the files that this work began as."""
        return starting_files(kata, self.whole_terms(kata, work))

    def is_untouched(self, kata: Kata, work: Work) -> bool:
        """The statement is not compared, since a later version may have reworded it."""
        given = self.starting_files(kata, work)
        return all(work[name] == given.get(name) for name in work if name != STATEMENT)

    # Starting, and starting again

    def is_started(self, kata: Kata) -> bool:
        return self.folder(kata).is_dir()

    def started(self) -> list[Kata]:
        return list(filter(self.is_started, self.katas))

    def start(self, kata: Kata, terms: Terms | None = None) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        files = starting_files(kata, terms or self.whole_terms(kata, self.labelled(kata)))
        self.folder(kata).mkdir(exist_ok=True)
        written = [name for name in files if create(self.folder(kata) / name, files[name])]
        self.mark_current(kata)
        return written

    def attempt_folder(self, kata: Kata, number: int) -> Path:
        return self.root / ATTEMPTS / f"{self.name(kata)}-{number}"

    def kept_folders(self, name: str) -> list[Path]:
        """Where merges have put work on a kata that is not in use."""
        return sorted((self.root / ATTEMPTS).glob(f"{name}{KEPT}*"))

    def make_attempts(self) -> Path:
        create(self.root / ATTEMPTS / "conftest.py", KEEP_PYTEST_OUT)
        return self.root / ATTEMPTS

    def start_again(self, kata: Kata, terms: Terms | None = None) -> Path:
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
        self.make_attempts()
        copy_work(self.folder(kata), aside)
        history.append("again", attempt=number + 1)
        with suppress(FileNotFoundError):  # First, so that no half-emptied folder counts as passed.
            move(history.mark, aside / history.mark.name)
        move_contents(self.folder(kata), aside)
        self.start(kata, terms)
        return aside

    # Finding a kata

    def kata_at(self, path: Path) -> Kata | None:
        return next((k for k in self.started() if path.is_relative_to(self.folder(k))), None)

    def named(self, name: str) -> Kata:
        """In the folder of a kata, its id means that kata, whichever other packs have one."""
        if len(self.shelves) == 1:
            return named(self.pack, name)
        if (here := self.kata_at(Path.cwd())) and here.id == name:
            return here
        if name.lower().rstrip("/\\") == TUTORIAL.id and TUTORIAL in self.katas:
            return TUTORIAL
        return shelved(self.shelves, name)

    def find(self, name: str) -> Kata:
        """Return the kata with this name, or the one whose folder holds this path."""
        kata = self.kata_at(Path(name).resolve()) if Path(name).exists() else None
        return kata or self.named(name)

    def require_started(self, kata: Kata) -> Kata:
        if not self.is_started(kata):
            name = self.name(kata)
            start = action("run `kata start {kata}`", "open it first", kata=name)
            raise InputError(say("{kata} is not started yet: {start}", kata=name, start=start))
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

    def latest_packs(self) -> list[Pack]:
        """The packs, beginning with the one that was last added or worked on."""
        if len(self.packs) == 1:
            return self.packs
        return sorted(self.packs, key=self.last_used)[::-1]

    def last_used(self, pack: Pack) -> int:
        added = pack.folder.stat().st_mtime_ns if pack.is_assignment else 0
        started = filter(self.is_started, pack.unordered_katas())
        return max([added, *map(self.last_touched, started)])

    def mark(self, kata: Kata) -> Path:
        return self.root / STATE / "visited" / self.name(kata)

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

    def last_saved(self, kata: Kata) -> float:
        return max((path.stat().st_mtime for path in work_files(self.folder(kata))), default=0)

    def last_changed(self, kata: Kata) -> str:
        """When the work became what it is. Copying changes a file's time, so a step's is better."""
        log = content_of(self.history(kata).log.path)
        with suppress(InputError):  # It is too large to have been checked.
            if checked := time_of_step(log, read_work(self.folder(kata))):
                return checked
        if saved := self.last_saved(kata):
            return iso_time(saved)
        return last_time_in(log)

    @property
    def assignments(self) -> list[str]:
        """The names of the assignment files of which the workspace has its own copies."""
        files = (pack.folder for pack in self.packs if pack.is_assignment)
        return [file.name for file in files if file.parent == self.root.resolve()]


def katas_of(*packs: Pack) -> list[Kata]:
    """Every kata that can have a folder in a workspace of these packs, in no order."""
    katas = [kata for pack in packs for kata in pack.unordered_katas()]
    return katas if any(kata.id == TUTORIAL.id for kata in katas) else [*katas, TUTORIAL]


def shelved(shelves: Sequence[Shelf], name: str) -> Kata:
    """Return the kata whose folder has this name, which may be typed as loosely as an id."""
    wanted = name.lower().rstrip("?/\\").replace("-", "_")
    for shelf in shelves:
        for kata in shelf.pack.unordered_katas():
            if shelf.folder_of(kata.id).replace("-", "_") == wanted:
                return kata
    return find_kata(name, [shelf.pack for shelf in reversed(shelves)])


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
