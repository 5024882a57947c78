"""Making a workspace's files: new, or from a hand-in."""

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from katabox.errors import InputError
from katabox.files.names import portable
from katabox.files.writing import write_whole
from katabox.packs import BUILT_IN, Pack
from katabox.packs.assignment import Assignment, read_assignment

from .handin import Handin
from .layout import STATE
from .settings import SETTINGS, settings_text
from .workspace import Workspace

IGNORED = (f"{STATE}/", "__pycache__/", ".pytest_cache/", ".venv/", ".*.tmp")


def assignment_name(pack: Pack) -> str:
    name = f"{pack.folder.stem}.katabox"
    is_plain = re.fullmatch(r"\w[\w .-]*", name)  # On any disk, in any shell, and to git.
    return name if is_plain else "assignment.katabox"


def new_workspace(root: Path, pack: Pack, *, commits: bool) -> Workspace:
    """An assignment is copied in, so that the workspace can move. A pack's folder is only named."""
    if isinstance(pack, Assignment):
        name = assignment_name(pack)
        return lay_out(root, {name: pack.content}, settings_text(name, commits=commits))
    folder = None if pack is BUILT_IN else pack.folder
    return lay_out(root, {}, settings_text(folder, commits=commits))


def restored_workspace(root: Path, handin: Handin, *, commits: bool) -> Workspace:
    if handin.assignment:  # Nothing is written for a workspace that could not be opened.
        read_assignment(handin.files[handin.assignment], handin.assignment)
    files = {local(path): content for path, content in handin.files.items() if path != SETTINGS}
    if len(files) < len(handin.files.keys() - {SETTINGS}):
        raise InputError("two files of the hand-in would have one name on this computer")
    assignment = handin.assignment and local(handin.assignment)
    workspace = lay_out(root, files, settings_text(assignment, commits=commits))
    if kata := next((kata for kata in workspace.katas if kata.id == handin.current), None):
        workspace.mark_current(kata)
        with suppress(OSError):  # A disk's own clock is too coarse to put it after the files.
            os.utime(workspace.mark(kata), ns=(time.time_ns(),) * 2)
    return workspace


def local(path: str) -> str:
    return "/".join(map(portable, path.split("/"))) if os.name == "nt" else path


def lay_out(root: Path, files: Mapping[str, bytes], settings: str) -> Workspace:
    """The settings come last: after a kill this is no workspace, and the command can run again."""
    if (root / SETTINGS).exists():
        advice = "choose a new folder" if len(files) > 1 else "go there and run `kata status`"
        raise InputError(f"{root} is already a workspace: {advice}")
    for name, content in files.items():
        refuse_to_replace(root / name, content)
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        refuse_to_replace(root / name, content)  # On some disks Notes.txt is notes.txt.
        write_whole(root / name, content)
    add_ignored(root / ".gitignore")
    write_whole(root / SETTINGS, settings.encode())
    return Workspace(root.resolve())


def refuse_to_replace(path: Path, content: bytes) -> None:
    if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
        raise InputError(f"{path} is in the way, and would be lost: choose a new folder")


def add_ignored(path: Path) -> None:
    present = path.read_bytes() if path.exists() else b""
    missing = [line.encode() + b"\n" for line in IGNORED if line.encode() not in present.split()]
    with path.open("ab") as file:
        file.write(b"\n" * (present[-1:] not in (b"", b"\n")) + b"".join(missing))
