"""Reading what a student handed in. Nothing is unpacked to disk, so no path can lead anywhere."""

import io
import stat
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from katabox.errors import InputError
from katabox.workspace.files import is_clutter, work_files

Parts = tuple[tuple[str, Path], ...]
"""A student's folder, zip or loose files, each after the name that the student gave it."""

MOST_BYTES = 50_000_000
MOST_FILES = 2_000
DEEPEST_ARCHIVE = 2
DEEPEST_FOLDER = 20
OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz")
ENVIRONMENT_FOLDERS = ("site-packages",)


class RefusedError(Exception):
    pass


class Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


@dataclass
class Upload:
    """One student's files by path, and whatever went wrong in reading them."""

    files: dict[str, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    bytes_read: int = 0
    files_read: int = 0

    def add(self, entry: Entry, depth: int) -> None:
        self.bytes_read += entry.size
        self.files_read += 1
        if self.bytes_read > MOST_BYTES:
            raise RefusedError(f"it is over the limit of {MOST_BYTES // 1_000_000} MB unpacked")
        if self.files_read > MOST_FILES:
            raise RefusedError(f"it is over the limit of {MOST_FILES:,} files")
        if entry.name.count("/") > DEEPEST_FOLDER:
            raise RefusedError(f"its folders are nested more than {DEEPEST_FOLDER} deep")
        if is_zip(entry.name) and depth == DEEPEST_ARCHIVE:
            raise RefusedError(f"its zips are nested more than {DEEPEST_ARCHIVE} deep")
        try:
            self.unpack(entry, depth)
        except RefusedError:
            raise
        except Exception as error:  # A damaged zip can raise nearly anything.
            cause = getattr(error, "strerror", None) or str(error)
            cause = "it needs a password" if "password" in cause else cause
            self.problems.append(f"{entry.name} cannot be read: {cause}.")

    def unpack(self, entry: Entry, depth: int) -> None:
        if entry.name.lower().endswith(OTHER_ARCHIVES):
            self.problems.append(f"{entry.name} was not opened: only zip archives are.")
        elif is_zip(entry.name):
            with zipfile.ZipFile(io.BytesIO(entry.read())) as archive:
                for member in self.members(archive, entry.name):
                    self.add(member, depth + 1)
        else:
            self.files[entry.name] = entry.read()

    def members(self, archive: zipfile.ZipFile, prefix: str) -> Iterator[Entry]:
        for info in archive.infolist():
            path = PurePosixPath(info.filename.replace("\\", "/"))
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            if is_link or path.is_absolute() or ".." in path.parts or ":" in info.filename:
                self.problems.append(
                    f"{info.filename} was left out: it is a link or an unsafe path."
                )
            elif not (info.filename.endswith(("/", "\\")) or is_left_out(path)):
                yield Entry(f"{prefix}/{path}", info.file_size, partial(read_member, archive, info))

    def entries_in(self, folder: Path) -> Iterator[Entry]:
        for path in work_files(folder):
            name = path.relative_to(folder).as_posix()
            if path.resolve().is_relative_to(folder.resolve()):
                yield Entry(name, path.stat().st_size, path.read_bytes)
            else:
                self.problems.append(f"{name} was left out: it is a link out of the submission.")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_left_out(path: PurePosixPath) -> bool:
    return any(is_clutter(part) or part in ENVIRONMENT_FOLDERS for part in path.parts)


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """Unpack no more than the stated size, which was counted against the limit."""
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed in an unusual way")  # Those unpack without any bound.
    with archive.open(info) as member:
        return member.read(info.file_size)


def read_upload(parts: Parts) -> Upload:
    upload = Upload()
    try:
        for name, path in parts:
            if path.is_symlink():
                raise RefusedError("it is a link, not a folder or a zip")
            single = Entry(name, path.stat().st_size, path.read_bytes)
            for entry in upload.entries_in(path) if path.is_dir() else [single]:
                upload.add(entry, depth=0)
    except (RefusedError, OSError) as error:
        return Upload(problems=[f"The submission was refused: {error}."])
    return upload
