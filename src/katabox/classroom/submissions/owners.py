"""Whose files are whose when no platform says: by folder, by file name, or by `kata handin`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from katabox.actions import HAND_IN
from katabox.classroom.people import is_same_name
from katabox.errors import MachineError
from katabox.messages import say

from .names import (
    is_archive,
    is_ignored,
    is_impersonal,
    is_media,
    is_python,
    split_ending,
    squashed,
    words,
)
from .scripts import defined_in, source_text
from .submission import Note, Submission, SubmissionAttempt, SubmittedEntry
from .uploads import Signature, opened, signature_of

# A longer number in brackets is more likely a student's id than a copy's number.
COPY_NUMBER = re.compile(r"(?<=.)(?: ?\(\d{1,2}\))+$")


@dataclass(eq=False)
class Item:
    """A folder or a file at the top of the download."""

    name: str
    parts: list[SubmittedEntry]
    is_folder: bool
    owner: str = ""  # As far as its own name tells.

    @cached_property
    def stem(self) -> str:
        return COPY_NUMBER.sub("", split_ending(self.name)[0])

    @cached_property
    def signature(self) -> Signature | None:
        with suppress(MachineError), opened(self.parts) as upload:
            return signature_of(upload)
        return None

    @cached_property
    def defines(self) -> set[str]:
        return {name for _, code in code_in(self) for name in defined_in(source_text(code or b""))}

    @property
    def has_code(self) -> bool:
        paths = (part.path for part in self.parts)
        return any((is_python(path) or is_archive(path)) and not is_ignored(path) for path in paths)


@dataclass
class Owners:
    students: list[Submission] = field(default_factory=list)
    unowned: list[str] = field(default_factory=list)  # Work that names no student.
    strays: list[str] = field(default_factory=list)  # Files that are no work at all.


def items_in(parts: Sequence[SubmittedEntry]) -> list[Item]:
    items: dict[tuple[str, str], Item] = {}
    for part in parts:
        name, slash, inside = part.path.partition("/")
        if name and not is_ignored(name + slash):
            item = items.setdefault((name, slash), Item(name, [], bool(slash)))
            item.parts.append(part._replace(path=inside) if slash else part)
    return sorted(items.values(), key=lambda item: (item.name.casefold(), item.name))


def owners_of(parts: Sequence[SubmittedEntry], kata_ids: Collection[str]) -> Owners:
    items, owners = items_in(parts), Owners()
    name_owners(items, kata_ids)
    with_code = {item.owner.casefold() for item in items if item.is_folder or item.has_code}
    # Beside `Al - ticket.py`, `Bo - essay.docx` is a student's too, and not the teacher's.
    are_files_named = any(i.owner and not i.is_folder and is_python(i.name) for i in items)
    groups: list[list[Item]] = []
    by_name: dict[str, list[list[Item]]] = defaultdict(list)
    for item in items:
        names = {item.owner, item.signature.name if item.signature else ""} - {""}
        is_for_a_kata = any(squashed(kata) in squashed(item.name) for kata in kata_ids)
        is_work = item.has_code or item.name.lower().endswith(".ipynb")
        is_a_students = item.owner.casefold() in with_code - {""} or (
            are_files_named and is_media(item.name)
        )
        if not (is_work or is_for_a_kata or is_a_students):
            owners.strays.append(item.name)
        elif not names:
            (owners.unowned if is_work else owners.strays).append(item.name)
        else:
            known = [group for name in sorted(names) for group in by_name[name.casefold()]]
            known.sort(key=lambda group: group[0].owner != item.owner)  # `al` before `Al`.
            group = next((g for g in known if all(is_same_student(item, i) for i in g)), [])
            groups += [] if group else [group]
            group.append(item)
            for name in names:
                by_name[name.casefold()].append(group)
    owners.students = [student_of(group, kata_ids) for group in groups]
    return owners


def name_owners(items: Sequence[Item], kata_ids: Collection[str]) -> None:
    stems = [item.stem for item in items if item.has_code and not item.is_folder]
    copies = Counter(map(str.casefold, stems))
    halves = {(first, last) for first, _, last in (s.partition(" - ") for s in stems) if last}
    firsts, lasts = (Counter(pair[side] for pair in halves) for side in (0, 1))
    is_plain = partial(is_impersonal, kata_ids=kata_ids)
    all_begin_alike = len(firsts) == 1 < len(lasts) and not any(map(is_plain, lasts))
    all_have_dash = all(" - " in stem for stem in stems)
    whole = {
        first
        for first, count in firsts.items()
        if count > 1 and not is_plain(first) and is_one_work(items, first)
    }
    for item in items:
        first, dash, last = item.stem.partition(" - ")
        # `7B - Ada.zip` and `7B - Bo.zip` are not two files of one student.
        is_one_of_many = (firsts[first] > 1 and lasts[last] == 1) or re.search(r"\d", first)
        is_unclear = is_archive(item.name) and is_one_of_many and not is_plain(last)
        is_title = all_begin_alike and not whole and (all_have_dash or not is_archive(item.name))
        if item.is_folder:
            item.owner = item.name
        elif dash and not is_plain(last) and (is_plain(first) or is_title):
            item.owner = last.strip()  # `ticket - Ada.py`
            item.parts = [item.parts[0]._replace(path=item.name.replace(f" - {last}", "", 1))]
        elif dash and (first in whole or not (is_plain(first) or is_unclear)):
            item.owner = first.strip()
            item.parts = [item.parts[0]._replace(path=item.name.partition(" - ")[2])]
        elif is_archive(item.name):
            count = copies[item.stem.casefold()]
            is_most_of_the_class = (
                count > 2 and 2 * count > len(items) and len(words(item.stem)) < 2
            )
            is_anyones = count > 1 and (is_plain(item.stem) or is_most_of_the_class)
            item.owner = "" if is_anyones or (count > 2 and len(copies) == 1) else item.stem


def is_one_work(items: Sequence[Item], first: str) -> bool:
    """Whether the files named `first - ...` complete each other. Classmates' would overlap."""
    seen: set[str] = set()
    for item in (i for i in items if i.has_code and i.stem.startswith(f"{first} - ")):
        if not item.defines or not seen.isdisjoint(item.defines):
            return False
        seen |= item.defines
    return True


def is_same_student(one: Item, other: Item) -> bool:
    if one.signature and other.signature:
        ours, theirs = one.signature, other.signature
        if ours.name.casefold() != theirs.name.casefold():
            return False
        if ours.steps and theirs.steps and not (one.is_folder and other.is_folder):
            return ours.steps <= theirs.steps or theirs.steps <= ours.steps
    if one.is_folder and other.is_folder:
        return False
    if one.is_folder or other.is_folder:  # Perhaps the teacher unzipped the one to get the other.
        return not disagree(one, other)
    is_signed = bool(one.signature and other.signature)
    return not is_signed or (one.owner or one.stem) == (other.owner or other.stem)


def code_in(item: Item) -> Iterator[tuple[str, bytes | None]]:
    with suppress(MachineError), opened(item.parts) as upload:
        yield from ((f.name, upload.read(f)) for f in upload.files if is_python(f.name))


def disagree(one: Item, other: Item) -> bool:
    ours, theirs = set(code_in(one)), set(code_in(other))
    return not {name for name, _ in ours - theirs}.isdisjoint(name for name, _ in theirs - ours)


def student_of(group: Sequence[Item], kata_ids: Collection[str]) -> Submission:
    names = (signed_name(item, kata_ids) for item in group)
    student = Submission(" ".join(next(filter(None, names), group[0].owner).splitlines()))
    signatures = [item.signature for item in group if item.signature]
    is_one_history = len(signatures) == len(group) > 1 and all(s.steps for s in signatures)
    for item in group:
        steps = len(item.signature.steps) if item.signature and is_one_history else 0
        attempt = SubmissionAttempt((steps,), is_whole=False) if steps else SubmissionAttempt()
        student.parts += [part._replace(attempt=attempt) for part in item.parts]
    zips = [i.name for i in group if not i.is_folder and is_archive(i.name)]
    stems = {item.stem for item in group if item.name in zips}
    if len(zips) > len(stems) and not is_one_history and not any(" - " in name for name in zips):
        text = f"{' and '.join(zips[:3])} were taken as one student's. If not, rename them."
        student.notes.append(Note(text, is_doubt=True, is_private=True))
    for item in (item for item in group if item.signature and item.owner):
        if not (is_same_name(item.owner, student.name) or is_impersonal(item.owner, kata_ids)):
            text = f"{item.name} is theirs by the name inside it."
            student.notes.append(Note(text, is_doubt=len(group) > 1, is_private=True))
    if zips and not signatures and is_impersonal(student.name, kata_ids):
        advice = "{zip} names no student: ask for a zip from {hand_in}, or rename it."
        text = say(advice, zip=zips[0], hand_in=HAND_IN)
        student.notes.append(Note(text, is_doubt=True, is_private=True))
    return student


def signed_name(item: Item, kata_ids: Collection[str]) -> str:
    """A hand-in names its student, unless it lies in a folder that someone named for them."""
    if not item.signature:
        return ""
    is_in_own_folder = item.is_folder and item.signature.folder
    return (
        "" if is_in_own_folder and not is_impersonal(item.name, kata_ids) else item.signature.name
    )
