"""Hand-ins on disk: gathering one, saving it without replacing other work, and reading it back."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from katabox.errors import InputError
from katabox.files.writing import write_whole
from katabox.packs import BUILT_IN
from katabox.packs.assignment import Assignment, assignment_bytes

from .create import assignment_name
from .files import work_files
from .handin import (
    MANIFEST,
    MOST_HANDIN_BYTES,
    MOST_HANDIN_FILES,
    Handin,
    check_size,
    unzipped,
    zipped,
)
from .journal import append_entry, content_of, entries_in
from .layout import ATTEMPTS, HISTORY, STATE
from .workspace import Workspace

LARGEST_ZIP = 2 * MOST_HANDIN_BYTES
MANIFEST_ROOM = 10_000


class Receipts:
    """The hand-ins that a workspace made or came from. Any other may hold work that it lacks."""

    def __init__(self, root: Path) -> None:
        self.path = root / STATE / "handins.jsonl"

    def all_of(self, key: str) -> list[str]:
        return [str(entry[key]) for entry in entries_in(content_of(self.path)) if key in entry]

    def last_name(self) -> str | None:
        return next(reversed(self.all_of("name")), None)

    def cover(self, file: Path) -> bool:
        is_small = file.stat().st_size <= LARGEST_ZIP
        return is_small and sha256(file.read_bytes()).hexdigest() in self.all_of("sha256")

    def add(self, name: str, content: bytes) -> None:
        append_entry(self.path, {"name": name, "sha256": sha256(content).hexdigest()})


def gathered(workspace: Workspace, name: str) -> tuple[Handin, list[str]]:
    """Return the hand-in, and the paths that did not fit in it: the largest data files."""
    files = sealed_pack(workspace)
    assignment = next(iter(files), None)
    room = MOST_HANDIN_BYTES - MANIFEST_ROOM - sum(map(len, files.values()))
    receipts, left_out = Receipts(workspace.root), []
    for path in sorted(paths_of(workspace), key=importance):
        inside = path.relative_to(workspace.root).as_posix()
        inside = inside.encode(errors="replace").decode()  # A zip's names are UTF-8.
        if path.stat().st_size <= room and len(files) + 1 < MOST_HANDIN_FILES:
            if not (path.suffix == ".zip" and receipts.cover(path)):
                files[inside] = path.read_bytes()
                room -= len(files[inside])
        elif path.suffix == ".py":
            raise InputError(
                f"{inside} does not fit: a hand-in holds {MOST_HANDIN_BYTES // 1_000_000} MB "
                f"and {MOST_HANDIN_FILES:,} files"
            )
        else:
            left_out.append(inside)
    current = workspace.last_worked_on()
    handin = Handin(name, dict(sorted(files.items())), assignment, current.id if current else None)
    return handin, left_out


def paths_of(workspace: Workspace) -> Iterator[Path]:
    for kata in workspace.started():
        yield from work_files(workspace.folder(kata))
        if (mark := workspace.history(kata).mark).is_file():
            yield mark
    yield from work_files(workspace.root / ATTEMPTS)
    yield from work_files(workspace.root / HISTORY)


def importance(path: Path) -> tuple[bool, int]:
    return path.suffix != ".py", path.stat().st_size


def sealed_pack(workspace: Workspace) -> dict[str, bytes]:
    """A pack's folder is sealed, so that the zip opens anywhere and shows no solution."""
    pack = workspace.pack
    if pack is BUILT_IN:
        return {}
    if isinstance(pack, Assignment):
        return {assignment_name(pack): pack.content}
    return {assignment_name(pack): assignment_bytes(pack.katas, pack.title)}


def save_handin(workspace: Workspace, handin: Handin, out: Path) -> None:
    content, receipts = zipped(handin), Receipts(workspace.root)
    if out.exists() and not (out.is_file() and (not out.stat().st_size or receipts.cover(out))):
        raise InputError(
            f"{out} is already there, and was not made from this workspace: "
            "move it, or choose another name with --out"
        )
    with suppress(OSError):  # A read-only workspace can still be handed in.
        receipts.add(handin.name, content)
    write_whole(out, content, durable=True)


def read_handin(file: Path) -> tuple[Handin, bytes]:
    try:
        if file.is_dir():
            hint = "zip it again, or " if (file / MANIFEST).exists() else ""
            raise InputError(f"it is a folder: {hint}give the zip that `kata handin` made")
        with file.open("rb") as opened:
            content = opened.read(LARGEST_ZIP + 1)
        if len(content) > LARGEST_ZIP:
            check_size([len(content)])
        return unzipped(content), content
    except InputError as error:
        raise InputError(f"cannot use {file}: {error}") from None
