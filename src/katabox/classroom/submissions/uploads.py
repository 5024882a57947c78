"""Opening what one student handed in, and reading what katabox itself put there.

Only what is needed is read, or counts against a limit.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from katabox.errors import InputError, MachineError
from katabox.files.archives import MOST_ARCHIVE_BYTES, Entry, LimitError, cause_of, seekable
from katabox.files.names import leads_out
from katabox.packs.assignment import assigned_terms, read_assignment
from katabox.packs.terms import Terms
from katabox.workspace.handin import MANIFEST
from katabox.workspace.handin import names_in as names_in_manifest
from katabox.workspace.layout import ATTEMPTS, HISTORY, STATE, log_path, mark_path
from katabox.workspace.settings import SETTINGS
from katabox.workspace.summary import Summary, summary_in

from .downloads import entries_of
from .names import (
    ENVIRONMENT_FOLDERS,
    ENVIRONMENT_MARK,
    folder_version,
    is_archive,
    is_ignored,
    is_python,
)
from .submission import Note, SubmissionAttempt, SubmittedEntry

MOST_BYTES = 50_000_000
MOST_FILES = 2_000
DEEPEST_ARCHIVE = 2
DEEPEST_FOLDER = 20

LARGEST_RECORD = 2_000_000
MOST_RECORDS = 50


@dataclass(eq=False)
class SubmittedFile:
    path: str  # Through any archives: `work.zip/ticket/ticket.py`.
    entry: Entry
    attempt: SubmissionAttempt
    depth: int = 0  # The archives around it.

    def __post_init__(self) -> None:
        self.name = self.path.rpartition("/")[2]
        self.folder = self.path.removesuffix(self.name)
        self.version = folder_version(self.folder)[0]
        self.layer = self.attempt, self.version  # Files of one layer were handed in together.

    def __str__(self) -> str:
        return f"{self.path} ({self.attempt.label})" if self.attempt.label else self.path


@dataclass
class Upload:
    files: list[SubmittedFile] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    set_aside: set[str] = field(default_factory=set)  # The names of files in earlier attempts.
    compiled: list[SubmittedFile] = field(default_factory=list)  # Sent by hand, and never run.
    streams: ExitStack = field(default_factory=ExitStack)
    python_bytes: int = 0
    archive_bytes: int = 0
    needed_files: int = 0

    def doubt(self, text: str) -> None:
        if Note(text, is_doubt=True) not in self.notes:
            self.notes.append(Note(text, is_doubt=True))

    def read(self, file: SubmittedFile) -> bytes | None:
        try:
            return file.entry.read()
        except Exception as error:  # A damaged archive can raise nearly anything.
            self.cannot_read(file, error, is_in_download=not file.depth)
            return None

    def cannot_read(self, file: SubmittedFile, error: Exception, *, is_in_download: bool) -> None:
        """A fault of the disk, or of the platform's own zip, is not the student's."""
        if is_in_download or isinstance(error, MemoryError) or getattr(error, "errno", None):
            raise MachineError(f"{file.entry.path} cannot be read: {cause_of(error)}")
        self.doubt(f"{file} cannot be read: {cause_of(error)}.")

    def add(self, files: Sequence[SubmittedFile]) -> None:
        own = {file.entry.path for file in files} - {""}
        left_out = environment_parts(files) + (set_aside := set_aside_folders(files))
        self.set_aside |= {file.name for file in files if file.path.startswith(set_aside)}
        for file in files:
            if file.name.endswith(".pyc") and not is_ignored(file.path.removesuffix("c")):
                self.compiled.append(file)
            if is_ignored(file.path) or file.path.startswith(left_out):
                continue
            if file.entry.fault:
                raise MachineError(f"{file.entry.path} cannot be read: {file.entry.fault}")
            is_unsafe_link = file.entry.link is not None and file.entry.link not in own
            if is_unsafe_link or leads_out(file.entry.path):
                self.doubt(f"{file.entry.path} was left out: it is a link or an unsafe path.")
            elif not (is_python(file.name) or is_archive(file.name)):
                self.files += [file] if file.name else []
            elif file.path.count("/") > DEEPEST_FOLDER:
                self.doubt(f"Folders that are nested more than {DEEPEST_FOLDER} deep were refused.")
            else:
                self.add_needed(file)

    def add_needed(self, file: SubmittedFile) -> None:
        self.needed_files += 1
        if self.needed_files > MOST_FILES:
            raise LimitError(f"it is over the limit of {MOST_FILES:,} files")
        if is_archive(file.name):
            self.add(self.opened(file))
            return
        self.python_bytes += file.entry.size
        if self.python_bytes > MOST_BYTES:
            raise LimitError(f"it is over the limit of {MOST_BYTES // 10**6} MB unpacked")
        self.files.append(file)

    def opened(self, archive: SubmittedFile) -> list[SubmittedFile]:
        self.archive_bytes += archive.entry.size
        if archive.depth == DEEPEST_ARCHIVE:
            self.doubt(f"{archive} was refused: zips are nested more than {DEEPEST_ARCHIVE} deep.")
            return []
        if self.archive_bytes > MOST_ARCHIVE_BYTES:
            self.archive_bytes -= archive.entry.size
            self.doubt(f"{archive} was refused: it is over {MOST_ARCHIVE_BYTES // 10**6} MB.")
            return []
        stream = None
        try:
            stream = self.streams.enter_context(seekable(archive.entry))
            entries = list(entries_of(stream))
        except LimitError:
            raise
        except Exception as error:
            self.cannot_read(archive, error, is_in_download=not (archive.depth or stream))
            return []
        depth = archive.depth + 1
        return [
            SubmittedFile(f"{archive.path}/{e.path}", e, archive.attempt, depth) for e in entries
        ]


def environment_parts(files: Sequence[SubmittedFile]) -> tuple[str, ...]:
    """The work itself may lie in a virtual environment's folder, so only its own parts go."""
    folders = set()
    for file in files:
        if file.name == ENVIRONMENT_MARK:
            folders |= {file.path, *(f"{file.folder}{name}/" for name in ENVIRONMENT_FOLDERS)}
    return tuple(folders)


def set_aside_folders(files: Sequence[SubmittedFile]) -> tuple[str, ...]:
    """Where `kata again` puts earlier attempts, which are never graded."""
    roots = {file.folder for file in files if file.name in (MANIFEST, SETTINGS)}
    roots |= {file.path.partition(f"{STATE}/")[0] for file in files if f"{STATE}/" in file.path}
    return tuple(f"{root}{ATTEMPTS}/" for root in roots)


@contextmanager
def opened(parts: Sequence[SubmittedEntry]) -> Iterator[Upload]:
    """List a student's files, through their archives. A MachineError means that none can say."""
    upload = Upload()
    with upload.streams:
        try:
            upload.add([SubmittedFile(*part) for part in parts])
        except LimitError as error:
            upload.files, upload.notes = [], []
            upload.doubt(f"The submission was refused: {error}.")
        yield upload


class Signature(NamedTuple):
    name: str  # Of a pair, the first.
    folder: str
    steps: frozenset[int]  # The lines of its history, hashed: a later hand-in has them all too.


def small(upload: Upload, files: list[SubmittedFile]) -> Iterator[tuple[SubmittedFile, bytes]]:
    for file in files[:MOST_RECORDS]:
        if file.entry.size <= LARGEST_RECORD and (content := upload.read(file)) is not None:
            yield file, content


def names_in(upload: Upload) -> Iterator[tuple[tuple[str, ...], SubmittedFile]]:
    """Yield the names in each hand-in, which has more than one if it is a pair's."""
    for file, content in small(upload, [file for file in upload.files if file.name == MANIFEST]):
        try:
            yield tuple(names_in_manifest(content)), file
        except InputError as error:
            upload.doubt(f"{file} gives no name: {error}.")


def signature_of(upload: Upload) -> Signature | None:
    """Return the name in the hand-in, unless there is none or there are several."""
    found = sorted(names_in(upload), key=lambda named: len(named[1].path))
    if len({frozenset(names) for names, _ in found}) != 1:
        return None
    (name, *_), manifest = found[0]
    logs = [file for file in upload.files if file.folder == f"{manifest.folder}{HISTORY}/"]
    lines = (line for _, content in small(upload, logs) for line in content.splitlines())
    return Signature(name, manifest.folder, frozenset(map(hash, lines)))


class CarriedAssignment(NamedTuple):
    title: str
    terms: tuple[tuple[str, Terms], ...]  # Each after its kata's id.


def assignments_in(upload: Upload) -> Iterator[CarriedAssignment]:
    """Only its list of katas is read: nothing in it is run."""
    for file in [file for file in upload.files if file.name.endswith(".katabox")][:MOST_RECORDS]:
        with suppress(Exception):  # It changes no score, and a tar does not even keep it.
            pack = read_assignment(file.entry.read()) if file.entry.size <= LARGEST_RECORD else None
            if pack:
                terms = tuple((kata.id, assigned_terms(kata)) for kata in pack.katas)
                yield CarriedAssignment(pack.title, terms)


def self_report(upload: Upload, kata_id: str, graded: SubmittedFile) -> Summary | None:
    """Sum up the history that lies in the same workspace as the graded file."""
    root = graded.folder.rpartition(f"{kata_id}/")[0]
    wanted = root + log_path(kata_id), root + mark_path(kata_id)
    files = [f for f in upload.files if f.path in wanted and f.attempt == graded.attempt]
    records = {file.path.removeprefix(root): content for file, content in small(upload, files)}
    return summary_in(records, kata_id) if records else None
