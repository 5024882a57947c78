"""A learner's workspace: its settings, its katas' folders and their histories."""

import os
from contextlib import suppress
from pathlib import Path

from katabox.errors import InputError
from katabox.packs import Kata, open_pack
from katabox.workspace.files import work_files
from katabox.workspace.git import GitError, commit, git, is_in_repository
from katabox.workspace.history import History
from katabox.workspace.settings import SETTINGS, read_settings, settings_text, workspace_root

STATE = ".katabox"
IGNORED = (f"{STATE}/", "__pycache__/", ".pytest_cache/", ".venv/")


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.pack, self.commits = read_settings(root)

    def folder(self, kata: Kata) -> Path:
        return self.root / kata.id

    def history(self, kata: Kata) -> History:
        return History(self.root / STATE / "history" / f"{kata.id}.jsonl")

    def started(self) -> list[Kata]:
        return [kata for kata in self.pack.unordered_katas() if self.folder(kata).is_dir()]

    def next_kata(self) -> Kata | None:
        """The easiest kata that has no folder yet."""
        return next((kata for kata in self.pack.katas if not self.folder(kata).exists()), None)

    def start(self, kata: Kata) -> list[str]:
        """Write those of the kata's files that are missing, and return their names."""
        self.folder(kata).mkdir(exist_ok=True)
        files = kata.starting_files()
        written = [name for name in files if create(self.folder(kata) / name, files[name])]
        self.mark_current(kata)
        return written

    def kata_at(self, path: Path) -> Kata | None:
        return next((k for k in self.started() if path.is_relative_to(self.folder(k))), None)

    def choose(self, name: str | None) -> Kata:
        """Return the named kata, else that of the current folder, else the one last worked on."""
        if name is not None:
            kata = self.kata_at(Path(name).resolve()) if Path(name).exists() else None
            kata = kata or self.pack.find(name)
            if not self.folder(kata).is_dir():
                raise InputError(f"{kata.id} is not started yet: run `kata start {kata.id}`")
            return kata
        if not self.started():
            raise InputError("no kata is started yet: run `kata start`")
        return self.kata_at(Path.cwd()) or max(self.started(), key=self.last_touched)

    def mark(self, kata: Kata) -> Path:
        return self.root / STATE / "visited" / kata.id

    def mark_current(self, kata: Kata) -> None:
        self.mark(kata).parent.mkdir(parents=True, exist_ok=True)
        self.mark(kata).touch()

    def last_touched(self, kata: Kata) -> int:
        times = [0]
        for path in (self.mark(kata), *work_files(self.folder(kata))):
            with suppress(FileNotFoundError):
                times.append(path.stat().st_mtime_ns)
        return max(times)

    def commit(self, kata: Kata) -> str:
        """Commit the kata's folder, and say what happened. A failure leaves the pass standing."""
        try:
            if commit(self.root, [kata.id], f"Pass {kata.id}"):
                return f"Committed {kata.id}."
        except GitError as error:
            setup = "" if is_in_repository(self.root) else "git init; "
            return (
                f"Not committed: {error}. Then run `kata check {kata.id}` again, or in the "
                f'workspace: {setup}git add {kata.id}; git commit -m "Pass {kata.id}" {kata.id}'
            )
        return "Nothing new to commit."


def open_workspace() -> Workspace:
    if root := workspace_root():
        return Workspace(root)
    if below := next(Path.cwd().glob(f"*/{SETTINGS}"), None):
        raise InputError(f'this folder is not a workspace: run `cd "{below.parent.name}"` first')
    raise InputError("this folder is not in a workspace: make one with `kata init my-katas`")


def create_workspace(root: Path, pack: Path | None) -> str:
    """Make a workspace, and say what was done about git."""
    if (root / SETTINGS).exists():
        raise InputError(f"{root} is already a workspace: go there and run `kata status`")
    pack_folder = open_pack(pack).folder if pack else None
    root.mkdir(parents=True, exist_ok=True)
    is_guest = is_in_repository(root.resolve())
    add_ignored(root / ".gitignore")
    create(root / SETTINGS, settings_text(pack_folder, commits=not is_guest).encode())
    if is_guest:
        return f"It is inside another git repository, so commits are off; {SETTINGS} turns them on."
    try:
        git(root, "init", "--quiet")
        commit(root, [SETTINGS, ".gitignore"], "Start a katabox workspace")
    except GitError as error:
        return f"Checks will work, but commits will not yet: {error}."
    return "Each kata that passes will be committed to its git repository."


def add_ignored(path: Path) -> None:
    present = path.read_bytes() if path.exists() else b""
    missing = [line.encode() + b"\n" for line in IGNORED if line.encode() not in present.split()]
    with path.open("ab") as file:
        file.write(b"\n" * (present[-1:] not in (b"", b"\n")) + b"".join(missing))


def create(path: Path, content: bytes) -> bool:
    """Write a new file whole, or return False if the name is taken."""
    if os.path.lexists(path):
        return False
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(content)
    draft.rename(path)
    return True
