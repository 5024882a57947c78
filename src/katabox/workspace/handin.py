"""The hand-in: one zip of a learner's work, history and name. Made and read in memory."""

import io
import json
import re
import stat
import time
import unicodedata
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from katabox.errors import InputError
from katabox.workspace.files import is_clutter
from katabox.workspace.journal import Entry
from katabox.workspace.layout import HISTORY, PASS_MARK

MANIFEST = "katabox-handin.json"
HANDIN_FORMAT = 1
MOST_HANDIN_BYTES = 50_000_000
MOST_HANDIN_FILES = 5_000
LONGEST_NAME = 100


@dataclass(frozen=True)
class Handin:
    name: str
    files: Mapping[str, bytes]  # By their paths from the workspace's root.
    assignment: str | None = None  # Which of the files it is.
    current: str | None = None  # The kata that was last worked on.


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise InputError("the name is empty")
    if len(name) > LONGEST_NAME:
        raise InputError(f"the name is longer than {LONGEST_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("the name has a character that cannot be shown")
    return name


def file_name(name: str) -> str:
    words = re.findall(r"\w+", name)
    return "-".join([*words, "katabox.zip"])[-60:]  # Sixty characters fit any disk's 255 bytes.


def read_manifest(content: bytes) -> Entry:
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise InputError(f"its {MANIFEST} is damaged")
    if manifest["format"] > HANDIN_FORMAT:
        raise InputError(f"it has format {manifest['format']}, which needs a newer katabox")
    return manifest


def name_in(manifest: bytes) -> str:
    """Return the learner's name, or raise InputError with the reason why there is none."""
    name = read_manifest(manifest).get("name")
    if not isinstance(name, str):
        raise InputError(f"its {MANIFEST} has no name")
    return clean_name(name)


def zipped(handin: Handin) -> bytes:
    about = {"name": handin.name, "assignment": handin.assignment, "current": handin.current}
    manifest = {"format": HANDIN_FORMAT} | {key: value for key, value in about.items() if value}
    files = {MANIFEST: json.dumps(manifest, ensure_ascii=False).encode(), **handin.files}
    now = max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0))  # A zip has no earlier date.
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in files.items():
            info = zipfile.ZipInfo(path, now)
            info.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzipped(content: bytes) -> Handin:
    """Read the whole of a hand-in, or raise InputError with the reason why it cannot be."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = members_of(archive)
            check_size([info.file_size for info in members.values()])
            check_index(archive, content)
            files = {path: read_member(archive, info) for path, info in members.items()}
    except InputError:
        raise
    except Exception:  # A damaged zip can raise nearly anything.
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
    return Handin(name_in(files[MANIFEST]), work, assignment, str(current) if current else None)


def members_of(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Find the files by their paths from the manifest, which zipping again puts in a folder."""
    members: dict[PurePosixPath, zipfile.ZipInfo] = {}
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        path = PurePosixPath(name)
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        if is_link or ".." in path.parts or re.match(r"/|[A-Za-z]:", name):
            raise InputError(f"it holds a link or an unsafe path, {name}")
        if not name.endswith("/") and members.setdefault(path, info) is not info:
            raise InputError(f"it holds two files named {name}")
    roots = [path.parent for path in members if path.name == MANIFEST]
    if not roots:
        raise InputError(f"it is not a katabox hand-in: it has no {MANIFEST}")
    root = min(roots, key=lambda root: len(root.parts))
    if not all(other.is_relative_to(root) for other in roots):
        raise InputError("it holds several hand-ins")
    inside = {p.relative_to(root): info for p, info in members.items() if p.is_relative_to(root)}
    return {str(path): info for path, info in inside.items() if belongs(path)}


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


def check_index(archive: zipfile.ZipFile, content: bytes) -> None:
    """No checksum covers a zip's list of its files, so damage there could drop one in silence."""
    end = content.rindex(b"PK\5\6")
    if int.from_bytes(content[end + 10 : end + 12], "little") not in (
        len(archive.filelist),
        0xFFFF,
    ):
        raise zipfile.BadZipFile
    for info in archive.infolist():
        if info.flag_bits & 1:
            raise InputError("it needs a password")
        archive.open(info).close()  # This compares the name with the one beside the data.


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Unpack no more than the stated size, which was counted against the limit."""
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed in an unusual way")  # Those unpack without any bound.
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # Reaching the end tests the checksum.
