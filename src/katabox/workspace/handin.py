"""The hand-in: one zip of a learner's work, history and name. Made and read in memory."""

import io
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from katabox.errors import InputError
from katabox.files import archives
from katabox.files.archives import DamageError, Entry, zip_members
from katabox.files.formats import parse_json
from katabox.files.names import is_clutter, leads_out
from katabox.packs import BUILT_IN, Pack
from katabox.workspace.layout import HISTORY, PASS_MARK, kata_of

MANIFEST = "katabox-handin.json"
HANDIN_FORMAT = 1
MOST_HANDIN_BYTES = 50_000_000
MOST_HANDIN_FILES = 5_000
LONGEST_NAME = 100
AND = " & "
MOST_NAME_BYTES, MOST_TITLE_BYTES = 130, 80  # With its ending, a file name fits any disk's 255.


@dataclass(frozen=True)
class Handin:
    name: str
    files: Mapping[str, bytes]  # By their paths from the workspace's root.
    assignment: str | None = None  # Which of the files it is.
    current: str | None = None  # The kata that was last worked on.
    group: tuple[str, ...] = ()  # Each one's name, if there are several. `name` then joins them.
    changed: Mapping[str, str] = field(default_factory=dict)  # When each kata was, in ISO form.

    @property
    def names(self) -> tuple[str, ...]:
        return self.group or (self.name,)

    @property
    def katas(self) -> list[str]:
        """The ids of those that have a folder."""
        return sorted(
            {kata for path in self.files if (kata := path.partition("/")[0]) == kata_of(path)}
        )

    def pack(self) -> Pack:
        from katabox.packs.assignment import read_assignment

        return (
            read_assignment(self.files[self.assignment], self.assignment)
            if self.assignment
            else BUILT_IN
        )

    @property
    def title(self) -> str | None:
        return self.pack().title if self.assignment else None


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise InputError("the name is empty")
    if len(name) > LONGEST_NAME:
        raise InputError(f"the name is longer than {LONGEST_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("the name has a character that cannot be shown")
    return name


def clean_names(typed: Sequence[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        names.setdefault(name.casefold(), name)
    return tuple(names.values())


def is_same_person(names: Sequence[str], others: Sequence[str]) -> bool:
    """Whether one name is on both sides, in any case and with its words in any order."""
    people = [sorted(words_in(name.casefold())) for name in names]
    return any(sorted(words_in(other.casefold())) in people for other in others)


def words_in(text: str) -> list[str]:
    """Many scripts write their vowels as marks, which `\\w` would drop."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return "".join(kept).split()


def file_name(name: str, title: str | None = None) -> str:
    parts = (shortened(name, MOST_NAME_BYTES), shortened(title or "", MOST_TITLE_BYTES))
    return "-".join([*filter(None, parts), "katabox.zip"])


def shortened(text: str, most_bytes: int) -> str:
    return "-".join(words_in(text)).encode()[:most_bytes].decode(errors="ignore").rstrip("-")


def read_manifest(content: bytes) -> dict[str, Any]:
    try:
        manifest = parse_json(content)
    except InputError:
        manifest = None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise InputError(f"its {MANIFEST} is damaged")
    if manifest["format"] > HANDIN_FORMAT:
        raise InputError(f"it has format {manifest['format']}, which needs a newer katabox")
    return manifest


def names_in(manifest: bytes) -> tuple[str, ...]:
    """Return whose work it is, or raise InputError with the reason why that is not known."""
    about = read_manifest(manifest)
    names = about.get("names") or [about.get("name")]
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(f"its {MANIFEST} has no name")
    return clean_names(names)


def name_in(manifest: bytes) -> str:
    return AND.join(names_in(manifest))


def group_of(names: tuple[str, ...]) -> tuple[str, ...]:
    return names if len(names) > 1 else ()


def zipped(handin: Handin) -> bytes:
    about = {
        "name": handin.name,
        "names": handin.group,
        "assignment": handin.assignment,
        "current": handin.current,
        "changed": dict(handin.changed),
    }
    manifest = {"format": HANDIN_FORMAT} | {key: value for key, value in about.items() if value}
    files = {MANIFEST: json.dumps(manifest, ensure_ascii=False).encode(), **handin.files}
    return archives.zipped(files, dated=True)


def unzipped(content: bytes) -> Handin:
    """Read the whole of a hand-in, or raise InputError with the reason why it cannot be."""
    try:
        entries = list(zip_members(io.BytesIO(content)))
        members = members_of(entries)
        check_size([entry.size for entry in members.values()])
        for entry in entries:
            entry.open().close()  # A damaged name could pass for clutter. This compares its copy.
        files = {path: entry.read() for path, entry in members.items()}
    except Exception as error:  # A damaged zip can raise nearly anything.
        if isinstance(error, InputError) and not isinstance(error, DamageError):
            raise
        raise InputError("it is damaged, or is not a zip: copy or download it again") from None
    return handin_of(files)


def handin_of(files: Mapping[str, bytes]) -> Handin:
    manifest = read_manifest(files[MANIFEST])
    assignment, current = manifest.get("assignment"), manifest.get("current")
    if assignment is not None and (not isinstance(assignment, str) or assignment not in files):
        raise InputError(f"its assignment, {assignment}, is missing")
    for path in files:
        if clash := next((p for p in PurePosixPath(path).parents if str(p) in files), None):
            raise InputError(f"it has both a file and a folder named {clash}")
    work = {path: content for path, content in files.items() if path != MANIFEST}
    names, times = names_in(files[MANIFEST]), manifest.get("changed")
    changed = {kata: str(time) for kata, time in times.items()} if isinstance(times, dict) else {}
    current = str(current) if current else None
    return Handin(AND.join(names), work, assignment, current, group_of(names), changed)


def members_of(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Find the files by their paths from the manifest, which zipping again puts in a folder."""
    members: dict[PurePosixPath, Entry] = {}
    for entry in entries:
        name = entry.path
        if entry.link is not None or leads_out(name) or PureWindowsPath(name).drive:
            raise InputError(f"it holds a link or an unsafe path, {name}")
        is_file = name and not name.endswith("/")
        if is_file and members.setdefault(PurePosixPath(name), entry) is not entry:
            raise InputError(f"it holds two files named {name}")
    roots = [path.parent for path in members if path.name == MANIFEST]
    if not roots:
        raise InputError(f"it is not a katabox hand-in: it has no {MANIFEST}")
    root = min(roots, key=lambda root: len(root.parts))
    if not all(other.is_relative_to(root) for other in roots):
        raise InputError("it holds several hand-ins")
    inside = {p.relative_to(root): each for p, each in members.items() if p.is_relative_to(root)}
    return {str(path): entry for path, entry in inside.items() if belongs(path)}


def belongs(path: PurePosixPath) -> bool:
    """Hidden files stay out, and with them any `.git`, whose settings could run programs."""
    if str(path.parent) == HISTORY:
        return not is_clutter(path.name)
    parts = path.parent.parts if path.name == PASS_MARK else path.parts
    return bool(parts) and not any(map(is_clutter, parts))


def check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_HANDIN_FILES:
        raise InputError(f"it is over the limit of {MOST_HANDIN_FILES:,} files")
    if sum(sizes) > MOST_HANDIN_BYTES:
        raise InputError(f"it is over the limit of {MOST_HANDIN_BYTES // 1_000_000} MB unpacked")
