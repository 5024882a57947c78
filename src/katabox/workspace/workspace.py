"""A learner's workspace: its settings, its katas' folders and their histories."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from katabox.errors import InputError
from katabox.files.writing import create
from katabox.packs import Kata, Pack
from katabox.tutorial import TUTORIAL
from katabox.workspace.files import work_files
from katabox.workspace.history import History
from katabox.workspace.layout import STATE
from katabox.workspace.settings import SETTINGS, read_settings, workspace_root


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.pack, self.commits = read_settings(root)

    @cached_property
    def katas(self) -> list[Kata]:
        """Every kata that can have a folder here, in no order."""
        katas = self.pack.unordered_katas()
        return katas if self.pack.with_id(TUTORIAL.id) else [*katas, TUTORIAL]

    def folder(self, kata: Kata) -> Path:
        return self.root / kata.id

    def history(self, kata: Kata) -> History:
        return History(self.root, kata.id)

    def started(self) -> list[Kata]:
        return [kata for kata in self.katas if self.folder(kata).is_dir()]

    def still_to_pass(self) -> list[Kata]:
        return [kata for kata in self.pack.katas if not self.history(kata).summary().is_passed]

    def next_kata(self) -> Kata | None:
        """The easiest kata that has no folder yet."""
        return next((kata for kata in self.pack.katas if not self.folder(kata).exists()), None)

    def kata_after(self, kata: Kata | None) -> Kata | None:
        """After a pass, the one to pass next. Before it, a new one, or each of the rest in turn."""
        left = self.still_to_pass()
        ids = [each.id for each in left]
        if kata is None or kata.id not in ids:
            unfinished = (each for each in left if self.folder(each).exists())
            return max(unfinished, key=self.last_touched, default=left[0] if left else None)
        place = ids.index(kata.id)
        return self.next_kata() or next(iter(left[place + 1 :] + left[:place]), None)

    def start(self, kata: Kata) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        self.folder(kata).mkdir(exist_ok=True)
        files = kata.starting_files()
        written = [name for name in files if create(self.folder(kata) / name, files[name])]
        self.mark_current(kata)
        return written

    def kata_at(self, path: Path) -> Kata | None:
        return next((k for k in self.started() if path.is_relative_to(self.folder(k))), None)

    def find(self, name: str) -> Kata:
        """Return the kata with this id, or the one whose folder holds this path."""
        kata = self.kata_at(Path(name).resolve()) if Path(name).exists() else None
        return kata or named(self.pack, name)

    def require_started(self, kata: Kata) -> Kata:
        if not self.folder(kata).is_dir():
            raise InputError(f"{kata.id} is not started yet: run `kata start {kata.id}`")
        return kata

    def choose(self, name: str | None) -> Kata:
        """Return the named kata, else that of the current folder, else the one last worked on."""
        if name is not None:
            return self.require_started(self.find(name))
        if kata := self.kata_at(Path.cwd()) or self.last_worked_on():
            return kata
        raise InputError("no kata is started yet: run `kata start`")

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


def named(pack: Pack, name: str) -> Kata:
    """The tutorial goes with every pack, unless the pack has a kata of that name."""
    is_tutorial = name.lower().rstrip("/\\") == TUTORIAL.id and not pack.with_id(TUTORIAL.id)
    return TUTORIAL if is_tutorial else pack.find(name)


def open_workspace() -> Workspace:
    if root := workspace_root():
        workspace = Workspace(root)
        if not (root / STATE).exists():
            from katabox.workspace.commits import adopt_passes

            adopt_passes(workspace)
        return workspace
    if below := next(Path.cwd().glob(f"*/{SETTINGS}"), None):
        raise InputError(f'this folder is not a workspace: run `cd "{below.parent.name}"` first')
    raise InputError("this folder is not in a workspace: make one with `kata init my-katas`")
