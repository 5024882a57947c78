"""A download as a flat list of entries, be it a folder, a zip or a tar."""

from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from katabox.classroom.gradebook.table import MOST_BYTES
from katabox.errors import InputError
from katabox.files.archives import Entry, cause_of, held, members

from .names import is_archive, is_ignored, is_media, is_python
from .scorm import report_entries


class Download(NamedTuple):
    name: str
    entries: Sequence[Entry]


def download_in(name: str, archive: IO[bytes]) -> Download:
    """Return the download in a zip or a tar, which must stay open while the download is used.

    A SCORM report is one too, and so is one Python file that was sent late.
    """
    try:
        if not is_archive(name):
            content = archive.read(MOST_BYTES + 1)
            entries = [held(name, content)] if is_python(name) else report_entries(content, name)
            if entries:
                return Download(name, entries)
        return Download(name, list(entries_of(archive)))
    except Exception as error:  # A damaged archive can raise nearly anything.
        raise InputError(f"{name} cannot be read: {cause_of(error)}. Download it again") from None


def entries_of(archive: IO[bytes]) -> Iterator[Entry]:
    archive.seek(0)
    return members(archive, is_wanted=lambda path: not (is_ignored(path) or is_media(path)))
