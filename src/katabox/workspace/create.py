"""Making a workspace's files: new, from a hand-in, or with one more pack."""

import os
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from katabox.errors import InputError
from katabox.files.names import portable
from katabox.files.writing import write_whole
from katabox.packs import BUILT_IN, Pack
from katabox.packs.assignment import Assignment, is_same_assignment

from .editors import CHECK_FILE, write_check_file
from .files import work_files
from .handin import Handin
from .history import seconds_of
from .layout import STATE, log_path
from .settings import SETTINGS, Settings, Shelf, is_folder_name, settings_text
from .workspace import Workspace

IGNORED = (f"{STATE}/", "__pycache__/", ".pytest_cache/", ".venv/", ".*.tmp", f"/{CHECK_FILE}")


def assignment_name(pack: Pack) -> str:
    name = f"{pack.folder.stem}.katabox"
    is_plain = re.fullmatch(r"\w[\w .-]*", name)  # On any disk, in any shell, and to git.
    return name if is_plain else "assignment.katabox"


def new_workspace(root: Path, pack: Pack, *, commits: bool, catch: int = 100) -> Workspace:
    """An assignment is copied in, so that the workspace can move. A pack's folder is only named."""
    source = source_of(pack)
    files = {str(source): pack.content} if isinstance(pack, Assignment) else {}
    return lay_out(root, files, Settings((Shelf(pack, source),), commits, catch))


def source_of(pack: Pack) -> str | None:
    if pack.is_assignment:
        return assignment_name(pack)
    return None if pack is BUILT_IN else str(pack.folder)


def restored_workspace(root: Path, handin: Handin, *, commits: bool, catch: int = 100) -> Workspace:
    pack = handin.pack()  # Nothing is written for a workspace that could not be opened.
    files = {local(path): content for path, content in handin.files.items() if path != SETTINGS}
    if len(files) < len(handin.files.keys() - {SETTINGS}):
        raise InputError("two files of the hand-in would have one name on this computer")
    shelf = Shelf(pack, handin.assignment and local(handin.assignment))
    workspace = lay_out(root, files, Settings((shelf,), commits, catch))
    for kata in workspace.started():
        keep_time(work_files(workspace.folder(kata)), handin.changed.get(kata.id, ""))
        if kata.id == handin.current:
            workspace.mark_current(kata)
            with suppress(OSError):  # A disk's own clock is too coarse to put it after the files.
                os.utime(workspace.mark(kata), ns=(time.time_ns(),) * 2)
    return workspace


def keep_time(paths: Iterable[Path], changed: str) -> None:
    """Work from a hand-in keeps its time, or the next merge would take it for new."""
    for path in paths if (seconds := seconds_of(changed)) else ():
        with suppress(OSError, OverflowError):
            os.utime(path, (seconds, seconds))


def place_of(workspace: Workspace, pack: Pack) -> int | None:
    """Which of the workspace's packs this is, perhaps in another version."""
    places = (n for n, other in enumerate(workspace.packs) if is_same_assignment(pack, other))
    return next(places, None)


def with_pack(workspace: Workspace, pack: Pack) -> Workspace:
    """Add a pack, or put an assignment in the place of the version that is here."""
    root, shelves = workspace.root, list(workspace.shelves)
    place = place_of(workspace, pack)
    if place is not None and not (
        pack.is_assignment and shelves[place].source in workspace.assignments
    ):
        return workspace
    if place is None:
        shelves = [making_way(workspace, shelf, pack) for shelf in shelves]
        shelves.append(seated(workspace, Shelf(pack, free_source(root, pack)), shelves))
    else:
        before = shelves.pop(place)
        shelves.insert(place, seated(workspace, before._replace(pack=pack), shelves, before.pack))
    settings = Settings(tuple(shelves), workspace.commits, workspace.catch)
    # In this order a kill leaves a workspace that opens, and where no two katas share a folder.
    if place is not None:
        write_settings(root, settings)
    if isinstance(pack, Assignment):
        source = shelves[-1 if place is None else place].source
        write_whole(root / str(source), pack.content, durable=True)
    return write_settings(root, settings)


def free_source(root: Path, pack: Pack) -> str | None:
    """The learner may have saved the very file there. Any other file keeps its name."""
    if not isinstance(pack, Assignment):
        return source_of(pack)
    names = (f"{stem}.katabox" for stem in numbered(Path(assignment_name(pack)).stem))
    return next(name for name in names if not is_in_the_way(root / name, pack.content))


def making_way(workspace: Workspace, shelf: Shelf, new: Pack) -> Shelf:
    """A practice kata that was never started gives its folder's name up to an assignment's."""
    if shelf.pack.is_assignment or not new.is_assignment:
        return shelf
    shared = (kata.id for kata in new.katas if shelf.pack.with_id(kata.id))
    unused = (each for each in shared if not is_used(workspace, shelf.folder_of(each)))
    return shelf._replace(folders={each: f"{each}-practice" for each in unused} | {**shelf.folders})


def seated(
    workspace: Workspace, shelf: Shelf, others: list[Shelf], old: Pack | None = None
) -> Shelf:
    """Give each new kata a folder of its own: its id, or else its id and the pack's name."""
    taken = {each.folder_of(kata.id) for each in others for kata in each.pack.unordered_katas()}
    taken.update(name for each in others for name in each.folders.values())
    label = "-".join(re.findall(r"\w+", Path(shelf.source or "practice").stem.lower()))
    label = label if label and is_folder_name(f"a-{label}") else "more"
    folders = dict(shelf.folders)
    for kata in shelf.pack.unordered_katas():
        if kata.id in folders or (old and old.with_id(kata.id)):
            continue
        # An assignment that is handed out again may bring back a kata whose work is still here.
        names = (
            name for name in chain([kata.id], numbered(f"{kata.id}-{label}")) if name not in taken
        )
        name = next(
            name for name in names if (old and name == kata.id) or not is_used(workspace, name)
        )
        folders |= {kata.id: name} if name != kata.id else {}
    return shelf._replace(folders=folders)


def is_used(workspace: Workspace, name: str) -> bool:
    return any(os.path.lexists(workspace.root / path) for path in (name, log_path(name)))


def numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name}_{number}" for number in count(2)))


def write_settings(root: Path, settings: Settings) -> Workspace:
    add_ignored(root / ".gitignore")
    write_check_file(root)
    write_whole(root / SETTINGS, settings_text(settings).encode())
    return Workspace(root.resolve())


def local(path: str) -> str:
    return "/".join(map(portable, path.split("/"))) if os.name == "nt" else path


def lay_out(root: Path, files: Mapping[str, bytes], settings: Settings) -> Workspace:
    """The settings come last: after a kill this is no workspace, and the command can run again."""
    if (root / SETTINGS).exists():
        raise InputError(f"{root} is already a workspace: go there and run `kata status`")
    for name, content in files.items():
        refuse_to_replace(root / name, content)
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        refuse_to_replace(root / name, content)  # On some disks Notes.txt is notes.txt.
        write_whole(root / name, content)
    return write_settings(root, settings)


def is_in_the_way(path: Path, content: bytes) -> bool:
    return os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content)


def refuse_to_replace(path: Path, content: bytes) -> None:
    if is_in_the_way(path, content):
        raise InputError(f"{path} is in the way, and would be lost: choose a new folder")


def add_ignored(path: Path) -> None:
    present = path.read_bytes() if path.exists() else b""
    missing = [line.encode() + b"\n" for line in IGNORED if line.encode() not in present.split()]
    with path.open("ab") as file:
        file.write(b"\n" * (present[-1:] not in (b"", b"\n")) + b"".join(missing))
