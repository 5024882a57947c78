"""Who is in a download: which platform made it, and how deep in it the students are."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from katabox.classroom.filenames import GRADE_FILES, OUTPUT, STORE
from katabox.errors import InputError
from katabox.workspace.handin import MANIFEST
from katabox.workspace.settings import SETTINGS

from .choosing import listed
from .claims import claim, shows
from .entries import Download, members, seekable
from .names import is_archive, is_impersonal, is_python, parse_name, split_ending
from .owners import Item, Owners, items_in, owners_of
from .platforms import PLAIN, PLATFORMS, Platform
from .submission import Submission
from .uploads import Note, Part

MOST_WRAPPERS = 6
MACOS_TWIN = re.compile(r"(?:^|/)(?:__MACOSX/|\._)")
ASK_FOR_HANDINS = (
    "Have each student send the zip that `kata handin` makes, which holds their name, "
    "or make a folder or a zip for each student"
)

Level = list[Part]


class Roster(NamedTuple):
    platform: Platform
    submissions: list[Submission]
    notes: list[Note]


def roster_of(download: Download, kata_ids: Collection[str]) -> Roster:
    top = [Part(e.path.lstrip("/"), e) for e in download.entries if not MACOS_TWIN.search(e.path)]
    if download.entries and all(entry.path.startswith("/") for entry in download.entries):
        top = [Part(part.path, replace(part.entry, path=part.path)) for part in top]
    levels = list(unwrapped(top))
    # The teacher may have opened the folder whose name is the platform's only sign.
    named = [part._replace(path=f"{download.name}/{part.path}") for part in levels[0]]
    counts = [(shows(p, level), p, level) for level in [*levels, named] for p in PLATFORMS]
    count, platform, level = max(counts, key=lambda found: found[0])
    claimed, rest = claim(platform, level) if count else ([], class_level(levels, kata_ids))
    if not count and (whole := as_one_student(download, rest, kata_ids)):
        return Roster(PLAIN, whole, [])
    owners = owners_of(rest, kata_ids)
    if owners.unowned and not (claimed or owners.students):
        raise InputError(
            f"the files in {download.name} do not say whose they are: "
            f"{listed(owners.unowned, 3)}. {ASK_FOR_HANDINS}"
        )
    notes = list(notes_on(owners, claimed))
    if not count and rest is not levels[-1] and (people := maybe_students(levels[-1], kata_ids)):
        text = "{} was graded as one student, but holds {}. If it is a class, grade it on its own."
        notes += [Note(text.format(s.name, listed(people)), True) for s in owners.students]
    platform = platform if claimed else by_its_signs(rest)
    return Roster(platform, claimed + owners.students, notes)


def unwrapped(level: Level) -> Iterator[Level]:
    """Yield the top of the download, and then the inside of each folder or zip that is alone."""
    for _ in range(MOST_WRAPPERS):
        yield (level := without_outputs(level))
        items = [item for item in items_in(level) if item.is_folder or item.has_code]
        if len(items) != 1 or not (level := inside(items[0])):
            return


def inside(item: Item) -> Level:
    if item.is_folder:
        return [part for part in item.parts if part.path]
    if is_archive(item.name) and item.parts[0].entry.link is None:
        with suppress(Exception):  # It is then a student's, and the damage is reported as theirs.
            entries = members(seekable(item.parts[0].entry))
            return [Part(e.path, e) for e in entries if not MACOS_TWIN.search(e.path)]
    return []


def without_outputs(level: Level) -> Level:
    """An output folder is never a student, and no student's work vanishes by imitating one."""
    if any(part.path.startswith(f"{STORE}/") for part in level):
        level = [part for part in level if not OUTPUT.match(part.path)]
    outputs = tuple(f"{item.name}/" for item in items_in(level) if holds_only_outputs(item.parts))
    return [part for part in level if not part.path.startswith(outputs)]


def holds_only_outputs(parts: Sequence[Part]) -> bool:
    names = {part.path.rstrip("/").rpartition("/")[2] for part in parts}
    has_sign = names >= set(GRADE_FILES) or any(f"{STORE}/" in part.path for part in parts)
    work = (name for name in names if is_python(name) or is_archive(name))
    return has_sign and all(map(OUTPUT.match, work))


def class_level(levels: Sequence[Level], kata_ids: Collection[str]) -> Level:
    """A folder that is alone either wraps the class, or is its only student."""
    *wrappers, innermost = levels
    if not wrappers or is_a_class(innermost, kata_ids):
        return innermost
    for level in wrappers:
        if any(is_personal(s.name, kata_ids) for s in owners_of(level, kata_ids).students):
            return level
    return innermost if maybe_students(innermost, kata_ids) else levels[0]


def maybe_students(level: Level, kata_ids: Collection[str]) -> list[str]:
    """Name what could be several students' here: folders with names, or copies of one file."""
    items = items_in(level)
    folders = [item for item in items if item.is_folder and is_personal(item.name, kata_ids)]
    if len(folders) > 1 and any(item.has_code for item in folders):
        return [item.name for item in folders]
    files = [item for item in items if item.has_code and not item.is_folder]
    copies = Counter((item.stem, is_archive(item.name)) for item in files)
    return [item.name for item in files if copies[item.stem, is_archive(item.name)] > 1]


def is_personal(name: str, kata_ids: Collection[str]) -> bool:
    return not is_impersonal(name, kata_ids) or bool(re.search(r"\d{3}", name))


def is_a_class(level: Level, kata_ids: Collection[str]) -> bool:
    if any(part.path in (MANIFEST, SETTINGS) for part in level):
        return False
    owners = owners_of(level, kata_ids)
    people = [s for s in owners.students if is_personal(s.name, kata_ids)]
    with_code = sum(Item("", s.parts, is_folder=True).has_code for s in people)
    has_absentee = any(not any(part.path for part in s.parts) for s in people)
    return with_code > 1 or (with_code > 0 and has_absentee) or is_a_crowd(owners.unowned)


def is_a_crowd(names: Sequence[str]) -> bool:
    """Google Drive numbers a class's files in an unbroken run, with no space before the number."""
    for base, _, ending in {parse_name(name) for name in names}:
        copies = [name for name in names if parse_name(name)[::2] == (base, ending)]
        numbers = sorted(sum(parse_name(name).copy) for name in copies)
        is_from_drive = any(re.search(r"\S\(\d+\)", name) for name in copies)
        if numbers == list(range(len(copies))) and len(copies) > (1 if is_from_drive else 2):
            return True
    return False


def as_one_student(download: Download, level: Level, kata_ids: Collection[str]) -> list[Submission]:
    """One hand-in can be graded, for it has a name. A workspace has none."""
    paths = {part.path for part in level}
    if MANIFEST in paths:
        name = split_ending(download.name)[0]
        return owners_of([p._replace(path=f"{name}/{p.path}") for p in level], kata_ids).students
    folders = {item.name for item in items_in(level) if item.has_code}
    if SETTINGS in paths or (folders and folders <= {*kata_ids, "src", "tests"}):
        raise InputError(
            f"{download.name} must hold a folder or a zip for each student: "
            "this is one student's work"
        )
    return []


def by_its_signs(level: Level) -> Platform:
    students = [item.name for item in items_in(level) if item.has_code]
    for platform in (platform for platform in PLATFORMS if platform.pattern == PLAIN.pattern):
        showing = {p.path.partition("/")[0] for p in level if re.match(platform.sign, p.path)}
        if 2 * len(showing.intersection(students)) > len(students):
            return platform
    return PLAIN


def split_students(students: Sequence[Submission]) -> Iterator[Note]:
    """`Al - one.zip` and `Al - two.zip` look just like `Lee - Al.zip` and `Lee - Bo.zip`."""
    rows = defaultdict(list)
    for student in students:
        first, dash, _ = student.name.partition(" - ")
        if dash and not re.search(r"\d", first) and all(is_archive(p.path) for p in student.parts):
            rows[first].append(student.name)
    for first, names in rows.items():
        if len(names) > 1:
            text = f"{' and '.join(names[:3])} have a row each. If they are one student's, "
            yield Note(f"{text}put them in a folder named {first}.", is_doubt=True)


def notes_on(owners: Owners, claimed: Sequence[Submission]) -> Iterator[Note]:
    if owners.unowned:
        yield Note(
            "These files were refused, because they do not say whose they are: "
            f"{listed(owners.unowned, 20)}. {ASK_FOR_HANDINS}.",
            is_doubt=True,
        )
    if owners.strays:
        yield Note(f"Not a folder or a zip, so not graded: {listed(owners.strays, 20)}.")
    yield from split_students(owners.students)
    if claimed and owners.students:
        names = listed([student.name for student in owners.students], 20)
        yield Note(
            f"Not named in the platform's way, so each is a student of its own: {names}.", True
        )
    titles = Counter(
        p.attempt.title for s in claimed for p in s.parts if is_python(p.path) or is_archive(p.path)
    )
    if len(titles.keys() - {""}) > 1:
        yield Note(
            f"Work from several assignments was graded: {listed(sorted(titles.keys() - {''}))}.",
            True,
        )
