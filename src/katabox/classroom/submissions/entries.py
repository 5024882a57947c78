"""A download as a flat list of entries, be it a folder, a zip or a tar.

Nothing is ever unpacked to disk, so no path can lead anywhere.
"""

import io
import stat
import struct
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import IO, NamedTuple

from katabox.errors import InputError

from .names import is_clutter, is_media

LARGEST_FILE = 50_000_000
MOST_ARCHIVE_BYTES = 500_000_000
MOST_ENTRIES = 200_000
HELD_IN_MEMORY = 64_000_000
COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
NAME_IS_UTF8, NEEDS_PASSWORD, UNICODE_NAME_FIELD = 0x800, 0x1, 0x7075


class LimitError(InputError):
    """An archive or a submission is past a limit."""


@dataclass(frozen=True, slots=True)
class Entry:
    path: str  # With `/` between its parts, and at the end of a folder.
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    link: str | None = None  # For a link, the path in the download that it leads to, or "".
    fault: str | None = None  # Why the machine cannot list it.

    def read(self) -> bytes:
        """Unpack no more than the stated size, which is what the limits count."""
        with self.open() as stream:
            return stream.read(self.size)


class Download(NamedTuple):
    name: str
    entries: Sequence[Entry]


def download_of(name: str, files: Mapping[str, bytes]) -> Download:
    """Return a download that is held in memory. A path that ends with `/` is a folder."""
    return Download(name, [held(tidy_path(path), content) for path, content in files.items()])


def download_in(name: str, archive: IO[bytes]) -> Download:
    """Return the download in a zip or a tar, which must stay open while the download is used."""
    try:
        return Download(name, list(members(archive)))
    except Exception as error:  # A damaged archive can raise nearly anything.
        raise InputError(f"{name} cannot be read: {cause_of(error)}. Download it again") from None


def held(path: str, content: bytes) -> Entry:
    return Entry(path, len(content), partial(io.BytesIO, content))


def cause_of(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error) or "it is damaged").rstrip(".")


def tidy_path(path: str) -> str:
    """One spelling for a path, whichever system wrote it: macOS keeps accents apart."""
    path = unicodedata.normalize("NFC", path).replace("\\", "/")
    *folders, name = path.split("/")
    kept = [part for place, part in enumerate(folders) if part != "." and (part or not place)]
    return "/".join([*kept, "" if name == "." else name])


def decoded_name(name: bytes, legacy: str) -> str:
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode(legacy, "replace")


def seekable(entry: Entry) -> IO[bytes]:
    """Seeking back in a packed stream unpacks it again, so only a huge archive is left packed."""
    return io.BytesIO(entry.read()) if entry.size <= HELD_IN_MEMORY else entry.open()


def members(archive: IO[bytes]) -> Iterator[Entry]:
    """List an archive by what it is, not by what it is called."""
    start = archive.read(262)
    archive.seek(0)
    if start.startswith(b"PK"):
        return zip_members(archive)
    for magic, module in COMPRESSIONS.items():
        if start.startswith(magic):
            return tar_members(import_module(module).open(archive))
    if start.endswith(b"ustar"):
        return tar_members(archive)
    raise InputError("it is not a zip or a tar archive")


def zip_members(stream: IO[bytes]) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(stream)
    except zipfile.BadZipFile:
        raise InputError("it is damaged or cut short") from None
    for info in archive.infolist():
        link = "" if stat.S_ISLNK(info.external_attr >> 16) else None
        opener = partial(open_member, archive, info)
        yield Entry(tidy_path(member_name(info)), info.file_size, opener, link)


def member_name(info: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so, or put it in a field of its own."""
    if info.flag_bits & NAME_IS_UTF8:
        return info.orig_filename
    fields = info.extra
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        if kind == UNICODE_NAME_FIELD and size > 5:
            return fields[9 : 4 + size].decode(errors="replace")
        fields = fields[4 + size :]
    return decoded_name(info.orig_filename.encode("cp437"), "cp850")


def open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & NEEDS_PASSWORD:
        raise InputError("it needs a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed in an unusual way")  # Those unpack without any bound.
    return archive.open(info)


class Metered(io.RawIOBase):
    """A stream that refuses to give more than an archive may hold."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream, self.given = stream, 0

    def read(self, size: int = -1) -> bytes:
        self.given += len(data := self.stream.read(size))
        self.expect(0)
        return data

    def expect(self, size: int) -> None:
        if self.given + size > MOST_ARCHIVE_BYTES:
            raise LimitError(f"it is over the limit of {MOST_ARCHIVE_BYTES // 10**6} MB in all")


def tar_members(stream: IO[bytes]) -> Iterator[Entry]:
    """A tar can only be read straight through, so whatever may be needed is held."""
    import tarfile

    metered, room = Metered(stream), 2 * LARGEST_FILE
    with tarfile.open(fileobj=metered, mode="r|", encoding="utf-8") as archive:
        for count, info in enumerate(archive):
            metered.expect(info.size)
            if count > MOST_ENTRIES:
                raise LimitError(f"it is over the limit of {MOST_ENTRIES:,} entries")
            name = decoded_name(info.name.encode(errors="surrogateescape"), "cp1252")
            path = tidy_path(name + "/" * info.isdir())
            if not info.isfile():
                yield Entry(path, link=None if info.isdir() else "")
            elif is_clutter(path) or is_media(path) or info.size > min(room, LARGEST_FILE):
                yield Entry(path, info.size, not_held)
            elif content := archive.extractfile(info):
                room -= info.size
                yield held(path, content.read())


def not_held() -> IO[bytes]:
    raise InputError("the tar archive that holds it is too large")
