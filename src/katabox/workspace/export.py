"""Hand-ins on disk: gathering one, saving it without replacing other work, and reading it back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from katabox.errors import InputError
from katabox.files.writing import write_whole
from katabox.packs import BUILT_IN, Kata, Pack
from katabox.packs.assignment import Assignment, assignment_bytes

from .create import assignment_name
from .files import work_files
from .handin import (
    AND,
    MANIFEST,
    MOST_HANDIN_BYTES,
    MOST_HANDIN_FILES,
    Handin,
    check_size,
    group_of,
    unzipped,
    zipped,
)
from .journal import Entry, append_entry, content_of, entries_in
from .layout import ATTEMPTS, HISTORY, STATE, kata_of, renamed
from .workspace import Workspace, katas_of

LARGEST_ZIP = 2 * MOST_HANDIN_BYTES
MANIFEST_ROOM = 10_000


class Receipts:
    """The hand-ins that a workspace made or came from. Any other may hold work that it lacks."""

    def __init__(self, root: Path) -> None:
        self.path = root / STATE / "handins.jsonl"

    def all_of(self, key: str) -> list[str]:
        return [str(entry[key]) for entry in entries_in(content_of(self.path)) if key in entry]

    def named(self) -> list[Entry]:
        return list(filter(names_of, entries_in(content_of(self.path))))

    def last_names(self, title: str | None = None) -> list[str]:
        """A pair is remembered only for its own assignment: either of them may do the next."""
        receipts = self.named()
        for_this = [names_of(entry) for entry in receipts if entry.get("title") == title]
        if for_this and len(for_this[-1]) > 1:
            return for_this[-1]
        return [names[0] for names in map(names_of, receipts) if len(names) == 1][-1:]

    def owners(self) -> list[str]:
        """Who has handed in alone from here, or if nobody has, those who did so together."""
        groups = list(map(names_of, self.named()))
        alone = [names for names in groups if len(names) == 1]
        return [name for names in alone or groups for name in names]

    def cover(self, file: Path) -> bool:
        is_small = file.stat().st_size <= LARGEST_ZIP
        return is_small and sha256(file.read_bytes()).hexdigest() in self.all_of("sha256")

    def add(self, handin: Handin, content: bytes) -> None:
        about = {"name": handin.name, "names": handin.group, "title": handin.title}
        append_entry(self.path, about | {"sha256": sha256(content).hexdigest()})


def names_of(receipt: Entry) -> list[str]:
    names = receipt.get("names") or [receipt.get("name")]
    listed = names if isinstance(names, list) else []
    return [name for name in listed if name and isinstance(name, str)]


def gathered(workspace: Workspace, pack: Pack, names: tuple[str, ...]) -> tuple[Handin, list[str]]:
    """Return one pack's hand-in, and the paths that did not fit in it: the largest data files."""
    files, katas = sealed_pack(pack), katas_of(pack)
    assignment = next(iter(files), None)
    room = MOST_HANDIN_BYTES - MANIFEST_ROOM - sum(map(len, files.values()))
    receipts, left_out = Receipts(workspace.root), []
    for path, inside in sorted(paths_of(workspace, katas), key=lambda pair: importance(pair[0])):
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
    started = list(filter(workspace.is_started, katas))
    current = max(started, key=workspace.last_touched).id if started else None
    changed = {kata.id: time for kata in started if (time := workspace.last_changed(kata))}
    files = dict(sorted(files.items()))
    return Handin(AND.join(names), files, assignment, current, group_of(names), changed), left_out


def paths_of(workspace: Workspace, katas: Sequence[Kata]) -> Iterator[tuple[Path, str]]:
    """Yield the katas' files, each with its path in a hand-in, whose folders are named by ids."""
    ids = {workspace.name(kata): kata.id for kata in katas}
    paths = [
        path for folder in (*ids, ATTEMPTS, HISTORY) for path in work_files(workspace.root / folder)
    ]
    paths += [mark for kata in katas if (mark := workspace.history(kata).mark).is_file()]
    for path in paths:
        inside = path.relative_to(workspace.root).as_posix()
        if (name := kata_of(inside)) in ids:
            yield path, renamed(inside, ids[name])
        elif name is None or len(workspace.packs) == 1:
            yield path, inside


def importance(path: Path) -> tuple[bool, int]:
    return path.suffix != ".py", path.stat().st_size


def sealed_pack(pack: Pack) -> dict[str, bytes]:
    """A pack's folder is sealed, so that the zip opens anywhere and shows no solution."""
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
        receipts.add(handin, content)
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
