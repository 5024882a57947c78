"""Assignments: chosen katas, whole, in one sealed file. Only `open_assignment` touches a disk.

The file is a versioned heading, then content that cannot be read by eye. The seal has no secret,
since every student's katabox must open it offline: it only stops a look. The file is plain ASCII,
so mail and git may change its line ends without harm.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode, encodebytes
from collections.abc import Mapping, Sequence
from hashlib import sha256, shake_256
from pathlib import Path
from typing import Any

from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.files.names import is_litter, is_plain_name
from katabox.files.text import decode, text_of, tidied

from .pack import BUILT_IN, Kata, Pack
from .terms import USUAL_TERMS, Terms, checked_terms

OWN_TEXTS = ("kata.toml", "statement.md", "solution.py", "exercise.py")
START, TESTS = "start/", "tests/"
FIRST_FORMAT = 1  # Still written for an assignment that needs no more, so old versions open it.
ASSIGNMENT_FORMAT = 2  # Adds each kata's terms, programs, and a teacher's tests.
FIRST_FIELDS = ("names", "rules", "generate", "allows", "forbidden", "opaque", "several_answers")
MOST_BYTES = 20_000_000  # Of the file, and of what it unpacks to.
LIMIT = f"the limit for an assignment is {MOST_BYTES // 1_000_000} MB"
HEADING = re.compile(r"\s*katabox assignment, format ([0-9]{1,9})\s")
INSTRUCTIONS = "Save this file, then run: kata init my-katas --pack THIS-FILE"
DIGEST_BYTES = sha256().digest_size


class AssignedKata(Kata):
    """A kata held in memory. Its `folder` exists nowhere, and only names it in messages."""

    def __init__(self, folder: Path, files: Mapping[str, bytes], terms: Terms) -> None:
        super().__init__(folder)
        self._files = files
        self.terms = terms

    def has(self, name: str) -> bool:
        return name in self._files

    def text(self, name: str) -> str:
        if name not in self._files:
            raise InputError(f"the assignment has no {self.id}/{name}")
        return text_of(self._files[name], f"{self.id}/{name}")

    def files_in(self, folder: str) -> dict[str, bytes]:
        given = sorted(name for name in self._files if name.startswith(f"{folder}/"))
        return {name.removeprefix(f"{folder}/"): self._files[name] for name in given}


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


def is_same_assignment(one: Pack, other: Pack) -> bool:
    """One that is handed out again keeps its title, though it may have a kata more or less."""
    if not (one.is_assignment or other.is_assignment) or BUILT_IN in (one, other):
        return one.folder == other.folder
    is_shared = any(other.with_id(kata.id) for kata in one.unordered_katas())
    return one.title == other.title and is_shared


def assigned_terms(kata: Kata) -> Terms:
    """The terms that its assignment sets, or the usual ones for a kata from anywhere else."""
    return kata.terms if isinstance(kata, AssignedKata) else USUAL_TERMS


def assignment_bytes(
    katas: Sequence[Kata],
    title: str,
    *,
    with_solutions: bool = False,
    terms: Mapping[str, Terms] | None = None,
) -> bytes:
    """Return the assignment file. The same katas give the same bytes.

    `terms` are by a kata's id. A kata that is not among them keeps those that it has.
    """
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
    chosen = {kata: (terms or {}).get(kata.id, assigned_terms(kata)) for kata in katas}
    unusual = {kata.id: stored_terms(kata, t) for kata, t in chosen.items() if t != USUAL_TERMS}
    if not unusual and all(map(is_as_released, katas)):
        return seal(json.dumps(record).encode())
    return seal(json.dumps(record | {"terms": unusual}).encode(), ASSIGNMENT_FORMAT)


def is_as_released(kata: Kata) -> bool:
    """Whether a katabox that knows only the first format would check it rightly."""
    from katabox.exercise import Exercise

    from .lesson import lesson_of

    if kata.is_program or kata.tests_folder() or len(kata.start_folder()) > 2:
        return False
    try:
        exercise = lesson_of(kata).exercise
    except InputError:  # Whoever uses the kata will say what is wrong with it.
        return True
    plain = Exercise(**{name: getattr(exercise, name) for name in FIRST_FIELDS})
    return exercise == plain


def stored_terms(kata: Kata, terms: Terms) -> dict[str, object]:
    from .lesson import lesson_of
    from .tasks import require_mistakes

    task, catch, hints, _ = checked_terms(terms.task, terms.catch, terms.hints)
    require_mistakes(lesson_of(kata), task)
    return {"task": task, "catch": catch, "hints": hints}


def files_of(kata: Kata) -> dict[str, bytes]:
    files = {name: kata.text(name).encode() for name in OWN_TEXTS if kata.has(name)}
    for folder, given in ((START, kata.start_folder()), (TESTS, kata.tests_folder())):
        files |= {folder + name: given[name] for name in given if not is_litter(name)}
    if fault := fault_in(kata.id, files):
        raise InputError(f"the kata {kata.id} cannot be handed out: {fault}")
    return files


def fault_in(kata_id: str, files: Mapping[str, bytes]) -> str | None:
    if not kata_id.isidentifier() or kata_id != kata_id.lower():
        return "its folder needs a lower-case name, with underscores"
    for name in (*OWN_TEXTS, f"{START}{kata_id}.py", f"{START}test_{kata_id}.py"):
        if name not in files:
            return f"{name} is missing"
    for name in files:  # Each is written into a student's folder, and must stay there.
        if not is_plain_name(name.removeprefix(START if name.startswith(START) else TESTS)):
            return f"{name!r} is not a file name on every system"
    return None


def read_assignment(content: bytes, name: str | Path = "the assignment") -> Assignment:
    """Return the pack in an assignment file's bytes. The name is for messages."""
    unsealed = unseal(content, str(name))
    try:
        record = parse_json(unsealed)
        title, with_solutions = record["title"], record["with_solutions"]
        katas = [stored_kata(Path(name), kata_id, record) for kata_id in record["katas"]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise damaged(str(name)) from None
    if not (katas and isinstance(title, str) and isinstance(with_solutions, bool)):
        raise damaged(str(name))
    return Assignment(Path(name), content, title, katas, with_solutions)


def stored_kata(path: Path, kata_id: str, record: Any) -> Kata:
    files = {name: b64decode(data) for name, data in record["katas"][kata_id].items()}
    if fault := fault_in(kata_id, files):
        raise ValueError(fault)
    terms = checked_terms(**record.get("terms", {}).get(kata_id, {}))
    return AssignedKata(path / kata_id, files, terms)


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


def seal(content: bytes, version: int = FIRST_FORMAT) -> bytes:
    packed = zlib.compress(content, level=9)
    digest = sha256(packed).digest()
    heading = f"katabox assignment, format {version}\n# {INSTRUCTIONS}\n"
    sealed = heading.encode() + encodebytes(digest + masked(packed, digest))
    if max(len(content), len(sealed)) > MOST_BYTES:
        raise InputError(f"these katas and their starting files are too large: {LIMIT}")
    return sealed


def unseal(sealed: bytes, name: str) -> bytes:
    if len(sealed) > MOST_BYTES:
        raise InputError(f"{name} is too large: {LIMIT}")
    body = body_of(sealed, name)
    try:
        raw = b64decode(body)
    except ValueError:
        raise damaged(name) from None
    digest = raw[:DIGEST_BYTES]
    packed = masked(raw[DIGEST_BYTES:], digest)
    if sha256(packed).digest() != digest:
        raise damaged(name)
    try:
        content = zlib.decompressobj().decompress(packed, MOST_BYTES + 1)
    except zlib.error:
        raise damaged(name) from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is too large once unpacked: {LIMIT}")
    return content


def body_of(sealed: bytes, name: str) -> str:
    """Check the heading, and return what follows it without the comments."""
    text = "".join(tidied([decode(sealed).text]))
    if not (heading := HEADING.match(text)):
        what = "is empty" if not sealed.strip() else "is not an assignment"
        raise InputError(f"{name} {what}: it should be a .katabox file, as the teacher made it")
    if int(heading[1]) > ASSIGNMENT_FORMAT:
        raise InputError(f"{name} has format {heading[1]}, which needs a newer katabox")
    return re.sub(r"#.*", "", text[heading.end() :])


def masked(content: bytes, key: bytes) -> bytes:
    """Scramble the content, or unscramble it: doing this twice changes nothing."""
    mask = shake_256(key).digest(len(content))
    mixed = int.from_bytes(content, "big") ^ int.from_bytes(mask, "big")
    return mixed.to_bytes(len(content), "big")


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or cut short: get a new copy of the assignment")
