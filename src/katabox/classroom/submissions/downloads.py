"""A download as a flat list of entries, be it a folder, a zip or a tar."""

from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from katabox.errors import InputError
from katabox.files.archives import Entry, cause_of, members

from .names import is_ignored, is_media


class Download(NamedTuple):
    name: str
    entries: Sequence[Entry]


def download_in(name: str, archive: IO[bytes]) -> Download:
    """Return the download in a zip or a tar, which must stay open while the download is used."""
    try:
        return Download(name, list(entries_of(archive)))
    except Exception as error:  # A damaged archive can raise nearly anything.
        raise InputError(f"{name} cannot be read: {cause_of(error)}. Download it again") from None


def entries_of(archive: IO[bytes]) -> Iterator[Entry]:
    return members(archive, is_wanted=lambda path: not (is_ignored(path) or is_media(path)))
