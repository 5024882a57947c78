"""The one reader of zips and tars, and the one writer of zips.

Nothing is ever unpacked to disk, so no path can lead anywhere.
"""

import io
import stat
import struct
import time
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import IO

from katabox.errors import InputError

from .names import tidy_path
from .text import decode

LARGEST_FILE = 50_000_000
MOST_ARCHIVE_BYTES = 500_000_000
MOST_ENTRIES = 200_000
HELD_IN_MEMORY = 64_000_000
COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
NAME_IS_UTF8, NEEDS_PASSWORD, UNICODE_NAME_FIELD = 0x800, 0x1, 0x7075
END_OF_INDEX, LONGEST_END = b"PK\5\6", 22 + 0xFFFF
UNIX = 3  # Only an entry that is said to come from Unix keeps its permissions.
EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)


class LimitError(InputError):
    """An archive or a submission is past a limit."""


class DamageError(InputError):
    """A zip's list of its files cannot be read."""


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
            return stream.read(self.size + 1)[: self.size]  # Reaching the end tests a checksum.


def held(path: str, content: bytes) -> Entry:
    return Entry(path, len(content), partial(io.BytesIO, content))


def cause_of(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error) or "it is damaged").rstrip(".")


def seekable(entry: Entry) -> IO[bytes]:
    """Seeking back in a packed stream unpacks it again, so only a huge archive is left packed."""
    return io.BytesIO(entry.read()) if entry.size <= HELD_IN_MEMORY else entry.open()


def members(archive: IO[bytes], is_wanted: Callable[[str], bool]) -> Iterator[Entry]:
    """List an archive by what it is, not by what it is called. Only what is wanted may be read."""
    start = archive.read(262)
    archive.seek(0)
    if start.startswith(b"PK"):
        return zip_members(archive)
    for magic, module in COMPRESSIONS.items():
        if start.startswith(magic):
            return tar_members(import_module(module).open(archive), is_wanted)
    if start.endswith(b"ustar"):
        return tar_members(archive, is_wanted)
    raise InputError("it is not a zip or a tar archive")


def zip_members(stream: IO[bytes]) -> Iterator[Entry]:
    try:
        archive = zipfile.ZipFile(stream)
        check_count(stream, len(archive.filelist))
    except zipfile.BadZipFile:
        raise DamageError("it is damaged or cut short") from None
    for info in archive.infolist():
        link = "" if stat.S_ISLNK(info.external_attr >> 16) else None
        opener = partial(open_member, archive, info)
        yield Entry(tidy_path(member_name(info)), info.file_size, opener, link)


def check_count(stream: IO[bytes], listed: int) -> None:
    """No checksum covers a zip's list of its files, so damage there could drop one in silence."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - LONGEST_END))
    end = stream.read().rpartition(END_OF_INDEX)[2]
    if int.from_bytes(end[6:8], "little") not in (listed % 0x10000, 0xFFFF):
        raise zipfile.BadZipFile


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
    return decode(info.orig_filename.encode("cp437"), ["cp850"]).text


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


def tar_members(stream: IO[bytes], is_wanted: Callable[[str], bool]) -> Iterator[Entry]:
    """A tar can only be read straight through, so whatever may be needed is held."""
    import tarfile

    metered, room = Metered(stream), 2 * LARGEST_FILE
    with tarfile.open(fileobj=metered, mode="r|", encoding="utf-8") as archive:
        for count, info in enumerate(archive):
            metered.expect(info.size)
            if count > MOST_ENTRIES:
                raise LimitError(f"it is over the limit of {MOST_ENTRIES:,} entries")
            name = decode(info.name.encode(errors="surrogateescape")).text
            path = tidy_path(name + "/" * info.isdir())
            if not info.isfile():
                yield Entry(path, link=None if info.isdir() else "")
            elif not is_wanted(path) or info.size > min(room, LARGEST_FILE):
                yield Entry(path, info.size, not_held)
            elif content := archive.extractfile(info):
                room -= info.size
                yield held(path, content.read())


def not_held() -> IO[bytes]:
    raise InputError("the tar archive that holds it is too large")


def zipped(
    files: Mapping[str, bytes], *, executable: Collection[str] = (), dated: bool = False
) -> bytes:
    """Unless it is dated, the same files give the same zip."""
    date = max(time.localtime()[:6], EARLIEST_DATE) if dated else EARLIEST_DATE
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in files.items():
            info = zipfile.ZipInfo(path, date)
            info.create_system = UNIX
            info.external_attr = (stat.S_IFREG | (0o755 if path in executable else 0o644)) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
