"""What `kata handin`, or a workspace, says about its student. None of it changes a score."""

from collections.abc import Iterator
from typing import NamedTuple

from katabox.errors import InputError
from katabox.workspace.handin import MANIFEST, name_in
from katabox.workspace.layout import HISTORY, log_path, mark_path
from katabox.workspace.summary import Summary, summary_in

from .uploads import File, Upload

LARGEST_RECORD = 2_000_000
MOST_RECORDS = 50


class Signature(NamedTuple):
    name: str
    folder: str
    steps: frozenset[int]  # The lines of its history, hashed: a later hand-in has them all too.


def small(upload: Upload, files: list[File]) -> Iterator[tuple[File, bytes]]:
    for file in files[:MOST_RECORDS]:
        if file.entry.size <= LARGEST_RECORD and (content := upload.read(file)) is not None:
            yield file, content


def names_in(upload: Upload) -> Iterator[tuple[str, File]]:
    for file, content in small(upload, [file for file in upload.files if file.name == MANIFEST]):
        try:
            yield name_in(content), file
        except InputError as error:
            upload.doubt(f"{file} gives no name: {error}.")


def signature_of(upload: Upload) -> Signature | None:
    """Return the name in the hand-in, unless there is none or there are several."""
    found = sorted(names_in(upload), key=lambda named: len(named[1].path))
    if len({name for name, _ in found}) != 1:
        return None
    name, manifest = found[0]
    logs = [file for file in upload.files if file.folder == f"{manifest.folder}{HISTORY}/"]
    lines = (line for _, content in small(upload, logs) for line in content.splitlines())
    return Signature(name, manifest.folder, frozenset(map(hash, lines)))


def self_report(upload: Upload, kata_id: str, graded: File) -> Summary | None:
    """Sum up the history that lies in the same workspace as the graded file."""
    root = graded.folder.rpartition(f"{kata_id}/")[0]
    wanted = root + log_path(kata_id), root + mark_path(kata_id)
    files = [f for f in upload.files if f.path in wanted and f.attempt == graded.attempt]
    records = {file.path.removeprefix(root): content for file, content in small(upload, files)}
    return summary_in(records, kata_id) if records else None
