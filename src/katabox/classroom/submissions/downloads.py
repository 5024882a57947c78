"""A download as a flat list of entries, be it a folder, a zip or a tar."""

from collections.abc import Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from katabox.errors import InputError
from katabox.files.archives import Entry, cause_of, held, members
from katabox.files.names import tidy_path

from .names import is_ignored, is_media


class Download(NamedTuple):
    name: str
    entries: Sequence[Entry]


def download_of(name: str, files: Mapping[str, bytes]) -> Download:
    """Return a download that is held in memory. A path that ends with `/` is a folder."""
    return Download(name, [held(tidy_path(path), content) for path, content in files.items()])


def download_in(name: str, archive: IO[bytes]) -> Download:
    """Return the download in a zip or a tar, which must stay open while the download is used."""
    try:
        return Download(name, list(entries_of(archive)))
    except Exception as error:  # A damaged archive can raise nearly anything.
        raise InputError(f"{name} cannot be read: {cause_of(error)}. Download it again") from None


def entries_of(archive: IO[bytes]) -> Iterator[Entry]:
    return members(archive, is_wanted=lambda path: not (is_ignored(path) or is_media(path)))
