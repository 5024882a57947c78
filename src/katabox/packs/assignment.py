"""Assignments: chosen katas, whole, in one sealed file. Only `open_assignment` touches a disk."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from katabox.errors import InputError
from katabox.files.text import text_of
from katabox.packs import Kata, Pack
from katabox.packs.sealing import MOST_BYTES, damaged, seal, unseal

OWN_TEXTS = ("kata.toml", "statement.md", "solution.py", "exercise.py")
START = "start/"
# A starting file is written into a student's folder, on any system, so it must stay there.
PLAIN_FILE_NAME = re.compile(r'[^\x00-\x1f/\\:*?"<>|]*[^\x00-\x1f/\\:*?"<>|. ]')
LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|Icon\r|.*~|\..*\.swp")


class AssignedKata(Kata):
    """A kata held in memory. Its `folder` exists nowhere, and only names it in messages."""

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        super().__init__(folder)
        self._files = files

    def has(self, name: str) -> bool:
        return name in self._files

    def text(self, name: str) -> str:
        if name not in self._files:
            raise InputError(f"the assignment has no {self.id}/{name}")
        return text_of(self._files[name], f"{self.id}/{name}")

    def start_folder(self) -> dict[str, bytes]:
        given = sorted(name for name in self._files if name.startswith(START))
        return {name.removeprefix(START): self._files[name] for name in given}


class Assignment(Pack):
    """A pack whose `folder` is a file, and whose katas keep the order that the teacher gave."""

    is_assignment = True

    def __init__(
        self, path: Path, content: bytes, title: str, katas: Sequence[Kata], shows_solutions: bool
    ) -> None:
        super().__init__(path)
        self.content = content
        self.title = title
        self.katas = list(katas)
        self.shows_solutions = shows_solutions

    def unordered_katas(self) -> list[Kata]:
        return list(self.katas)

    def with_id(self, kata_id: str) -> Kata | None:
        return next((kata for kata in self.katas if kata.id == kata_id), None)


def assignment_bytes(katas: Sequence[Kata], title: str, *, with_solutions: bool = False) -> bytes:
    """Return the assignment file. The same katas give the same bytes."""
    if not katas:
        raise InputError("an assignment needs at least one kata")
    record = {
        "title": " ".join(title.split()),
        "with_solutions": with_solutions,
        "katas": {
            kata.id: {name: b64encode(data).decode() for name, data in files_of(kata).items()}
            for kata in katas
        },
    }
    return seal(json.dumps(record).encode())


def files_of(kata: Kata) -> dict[str, bytes]:
    files = {name: kata.text(name).encode() for name in OWN_TEXTS if kata.has(name)}
    given = kata.start_folder()
    files |= {START + name: given[name] for name in given if not LITTER.fullmatch(name)}
    if fault := fault_in(kata.id, files):
        raise InputError(f"the kata {kata.id} cannot be handed out: {fault}")
    return files


def fault_in(kata_id: str, files: Mapping[str, bytes]) -> str | None:
    if not kata_id.isidentifier() or kata_id != kata_id.lower():
        return "its folder needs a lower-case name, with underscores"
    for name in (*OWN_TEXTS, f"{START}{kata_id}.py", f"{START}test_{kata_id}.py"):
        if name not in files:
            return f"{name} is missing"
    for name in files:
        if not PLAIN_FILE_NAME.fullmatch(name.removeprefix(START)):
            return f"{name!r} is not a file name on every system"
    return None


def read_assignment(content: bytes, name: str | Path = "the assignment") -> Assignment:
    """Return the pack in an assignment file's bytes. The name is for messages."""
    unsealed = unseal(content, str(name))
    try:
        record = json.loads(unsealed)
        title, with_solutions = record["title"], record["with_solutions"]
        katas = [stored_kata(Path(name), *entry) for entry in record["katas"].items()]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise damaged(str(name)) from None
    if not (katas and isinstance(title, str) and isinstance(with_solutions, bool)):
        raise damaged(str(name))
    return Assignment(Path(name), content, title, katas, with_solutions)


def stored_kata(path: Path, kata_id: str, stored: Any) -> Kata:
    files = {name: b64decode(data) for name, data in stored.items()}
    if fault := fault_in(kata_id, files):
        raise ValueError(fault)
    return AssignedKata(path / kata_id, files)


def open_assignment(path: Path) -> Assignment:
    if path.name == "pack.toml":
        raise InputError(f"{path} is only a part of a pack: give the folder that holds it")
    try:
        with path.open("rb") as file:
            assignment = read_assignment(file.read(MOST_BYTES + 1), path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    assignment.folder = path.resolve()
    return assignment
