"""The files beside the work that its code or tests may read."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from katabox.protocol.work import Work
from katabox.workspace.handin import MANIFEST
from katabox.workspace.layout import STATE

from .names import is_media, parse_name, portable
from .scripts import Script
from .uploads import File, Upload

MOST_FILES = 200
MOST_BYTES = 10_000_000
LONGEST_PATH = 150  # In bytes. Windows allows 260 for it and the sandbox's folder together.

Locator = Callable[[File], str | None]


def data_for(work: Work, upload: Upload, scripts: Iterable[Script], folder_of: Locator) -> Work:
    """Take the latest copy of each, and as many as the limits allow, the nearest first."""
    python = {script.file for script in scripts}
    files = [f for f in upload.files if not (f in python or is_media(f.name) or is_ours(f))]
    files.sort(key=lambda file: (file.attempt.order, file.version, parse_name(file.name).copy))
    samples = {(file.layer, file.folder): file for file in files}
    folders = {place: folder_of(file) for place, file in samples.items()}
    found = {name: f for f in files for name in names_of(f, folders[f.layer, f.folder])}
    data: dict[str, bytes] = {}
    room, paths = MOST_BYTES, Paths(work)
    for name in sorted(found, key=lambda name: (name.count("/"), found[name].entry.size, name)):
        file = found[name]
        if len(data) < MOST_FILES and file.entry.size <= room and paths.add(name):
            data[name] = upload.read(file) or b""
            room -= file.entry.size
    return data


def is_ours(file: File) -> bool:
    return file.name == MANIFEST or STATE in file.path


def names_of(file: File, folder: str | None) -> Iterator[str]:
    """`cases (1).txt` stands in for `cases.txt`, but `case-1.txt` only if a platform renamed it."""
    is_sent_alone = not file.folder and file.attempt.order
    if folder is not None or is_sent_alone:
        base, copy, ending = parse_name(file.name)
        yield (folder or "") + portable(file.name)
        if copy and (f"){ending}" in file.name or not (file.attempt.is_whole or file.depth)):
            yield (folder or "") + portable(base + ending)


class Paths:
    """Paths that can all be written into one folder, on any system."""

    def __init__(self, names: Iterable[str]) -> None:
        self.files: set[PurePosixPath] = set()
        self.folders: set[PurePosixPath] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> bool:
        path = PurePosixPath(name.casefold())
        is_taken = path in self.folders or not self.files.isdisjoint([path, *path.parents])
        if is_taken or len(name.encode(errors="replace")) > LONGEST_PATH:
            return False
        self.files.add(path)
        self.folders.update(path.parents)
        return True
