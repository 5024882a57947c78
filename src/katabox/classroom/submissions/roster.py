"""Who is in a download: which platform made it, and how deep in it the students are."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from katabox.actions import HAND_IN
from katabox.classroom.filenames import GRADE_FILES, OUTPUT, STORE
from katabox.errors import InputError
from katabox.files.archives import seekable
from katabox.files.text import decode
from katabox.messages import say
from katabox.workspace.handin import MANIFEST
from katabox.workspace.settings import SETTINGS

from .downloads import Download, entries_of
from .names import is_archive, is_impersonal, is_python, parse_name, shared_length, split_ending
from .owners import Item, Owners, items_in, owners_of
from .platforms import PLAIN, PLATFORMS, Platform
from .sections import as_one_class, is_a_section_of, names_a_part
from .submission import Note, Submission, SubmissionAttempt, SubmittedEntry, listed
from .uploads import SubmittedFile, Upload

MOST_WRAPPERS = 6
MACOS_TWIN = re.compile(r"(?:^|/)(?:__MACOSX/|\._)")
ASK_FOR_HANDINS = say(
    "Have each student send the zip that {hand_in} makes, which holds their name, "
    "or make a folder or a zip for each student",
    hand_in=HAND_IN,
)

Level = list[SubmittedEntry]


class Roster(NamedTuple):
    platform: Platform
    submissions: list[Submission]
    notes: list[Note]
    has_unowned_work: bool = False


def roster_of(download: Download, kata_ids: Collection[str]) -> Roster:
    top = [
        SubmittedEntry(e.path.lstrip("/"), e)
        for e in download.entries
        if not MACOS_TWIN.search(e.path)
    ]
    if download.entries and all(entry.path.startswith("/") for entry in download.entries):
        top = [SubmittedEntry(part.path, replace(part.entry, path=part.path)) for part in top]
    levels = list(unwrapped(top))
    # The teacher may have opened the folder whose name is the platform's only sign.
    named = [part._replace(path=f"{download.name}/{part.path}") for part in levels[0]]
    counts = [(shows(p, level), p, level) for level in [*levels, named] for p in PLATFORMS]
    count, platform, level = max(counts, key=lambda found: found[0])
    if not count and (sections := in_sections(levels[-1], kata_ids)):
        return sections
    claimed, rest = claim(platform, level) if count else ([], class_level(levels, kata_ids))
    if not count and (whole := as_one_student(download, rest, kata_ids)):
        return Roster(PLAIN, whole, [])
    owners = owners_of(rest, kata_ids)
    if owners.unowned and not (claimed or owners.students):
        text = "the files in {name} do not say whose they are: {files}. {advice}"
        files = listed(owners.unowned, 3)
        raise InputError(say(text, name=download.name, files=files, advice=ASK_FOR_HANDINS))
    notes = list(notes_on(owners, claimed))
    if not count and rest is not levels[-1] and (people := maybe_students(levels[-1], kata_ids)):
        text = "{} was graded as one student, but holds {}. If it is a class, grade it on its own."
        notes += [Note(text.format(s.name, listed(people)), True) for s in owners.students]
    platform = platform if claimed else by_its_signs(rest)
    return Roster(platform, claimed + owners.students, notes, bool(owners.unowned))


def in_sections(level: Level, kata_ids: Collection[str]) -> Roster | None:
    """Return the class, if each folder or zip here holds a part of it and is not a student's."""
    items = [item for item in items_in(level) if item.has_code]
    are_named_so = all(names_a_part(item.stem, kata_ids) for item in items)
    if len(items) < 2 or any(part.path in (MANIFEST, SETTINGS) for part in level):
        return None
    rosters, are_classes = {}, []
    for item in items:
        parts = inside(item)
        count, platform = max(((shows(p, parts), p) for p in PLATFORMS), key=lambda each: each[0])
        if any(part.path in (MANIFEST, SETTINGS) for part in parts):
            return None
        claimed, rest = claim(platform, parts) if count else ([], parts)
        owners = owners_of(rest, kata_ids)
        are_people = all(is_personal(student.name, kata_ids) for student in owners.students)
        if not (claimed or (owners.students and are_people and not owners.unowned)):
            return None
        is_small_class = are_named_so and (claimed or is_a_section_of(item.stem, owners.students))
        are_classes.append(count > 1 or is_small_class or is_a_class(parts, kata_ids))
        if not (are_named_so or are_classes[-1]):
            return None
        students, notes = claimed + owners.students, list(notes_on(owners, claimed))
        roster = Roster(platform if count else PLAIN, students, notes, bool(owners.unowned))
        rosters[item.name if item.is_folder else split_ending(item.name)[0]] = roster
    if len(rosters) < len(items) or not any(are_classes):
        return None
    text = f"These folders were taken as parts of one class: {listed(list(rosters), 20)}."
    return Roster(
        next(iter(rosters.values())).platform,
        as_one_class({name: each.submissions for name, each in rosters.items()}, kata_ids),
        [Note(text, not are_named_so), *(note for each in rosters.values() for note in each.notes)],
        any(each.has_unowned_work for each in rosters.values()),
    )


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
            entries = entries_of(seekable(item.parts[0].entry))
            return [SubmittedEntry(e.path, e) for e in entries if not MACOS_TWIN.search(e.path)]
    return []


def without_outputs(level: Level) -> Level:
    """An output folder is never a student, and no student's work vanishes by imitating one."""
    if any(part.path.startswith(f"{STORE}/") for part in level):
        level = [part for part in level if not OUTPUT.match(part.path)]
    outputs = tuple(f"{item.name}/" for item in items_in(level) if holds_only_outputs(item.parts))
    return [part for part in level if not part.path.startswith(outputs)]


def holds_only_outputs(parts: Sequence[SubmittedEntry]) -> bool:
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
        text = (
            "These files were refused, because they do not say whose they are: {files}. {advice}."
        )
        yield Note(say(text, files=listed(owners.unowned, 20), advice=ASK_FOR_HANDINS), True)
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


def shows(platform: Platform, parts: Sequence[SubmittedEntry]) -> int:
    """Count the students whose files are named in this platform's way."""
    pattern, sign = re.compile(platform.pattern, re.DOTALL), re.compile(platform.sign)
    signed = (part.path for part in parts if sign.match(part.path))
    matches = [found for found in map(pattern.fullmatch, signed) if found]
    if platform.numbers_files:
        # `work_2026_10_ada.zip` and `work_2026_10_bo.zip`: two files never have one number.
        zips = {
            (m["name"], m["id"], m["attempt"], parse_name(m["file"]).base)
            for m in matches
            if is_archive(m[0])
        }
        if len({numbered[:-1] for numbered in zips}) < len(zips):
            return 0
    return len(set(map(identity, matches)))


def identity(found: re.Match[str]) -> tuple[str | None, str | None]:
    """What only looks like an id, as in `ada_2026_10_work.zip`, must join no two people."""
    return found.groupdict().get("id"), found.groupdict().get("name")


def claim(
    platform: Platform, parts: Sequence[SubmittedEntry]
) -> tuple[list[Submission], list[SubmittedEntry]]:
    """Return the platform's students, and the parts that are none of theirs."""
    pattern = re.compile(platform.pattern, re.DOTALL)
    students: dict[object, Submission] = {}
    rest = []
    for part in parts:
        if re.match(platform.ignores, part.path):
            continue
        if not (found := pattern.fullmatch(part.path)):
            rest.append(part)
            continue
        groups = defaultdict(str, found.groupdict(""))
        name = " ".join(groups["name"].split())
        student = students.setdefault(identity(found), Submission(name, [], groups["id"], platform))
        student.is_late |= bool(groups["late"])
        if not groups["draft"]:
            path = "/".join(filter(None, [groups["title"], groups["file"]]))
            is_folder = part.path.endswith("/") and not path.endswith("/") and path
            own = SubmittedEntry(
                path + "/" * bool(is_folder), part.entry, attempt_in(platform, groups)
            )
            student.parts.append(own)
    found_students = list(students.values())
    if platform.receipt:
        found_students = with_receipts(platform, found_students)
    for student in found_students:
        if platform.numbers_files:
            student.parts, doubts = in_copy_order(student.parts)
            student.notes += doubts
        student.notes += unknown_dates(student.parts)
    return found_students, rest


def attempt_in(platform: Platform, groups: dict[str, str]) -> SubmissionAttempt:
    order = platform.order(groups["attempt"])
    if platform.numbers_files:
        return SubmissionAttempt((bool(groups["late"]), *order), is_whole=False)
    return SubmissionAttempt(order, groups["attempt"], groups["title"])


def in_copy_order(parts: Sequence[SubmittedEntry]) -> tuple[list[SubmittedEntry], list[Note]]:
    """Among copies of one file, the name says which is later better than the file's number does."""
    copies = defaultdict(list)
    for part in parts:
        base, _, ending = parse_name(part.path)
        copies[base.casefold(), ending].append(part)
    ordered, doubts = [], []
    for same in copies.values():
        attempts = sorted(part.attempt for part in same)
        same.sort(key=lambda p: (p.attempt.order[0], parse_name(p.path).copy, p.attempt))
        last = max(same, key=lambda part: part.attempt)
        if last.attempt > same[-1].attempt:
            text = (
                f"{last.path} was uploaded after {same[-1].path}, despite its name: look at both."
            )
            doubts.append(Note(text, is_doubt=True))
        for part, attempt in zip(same, attempts, strict=True):
            is_twin = sum(other.path == part.path for other in same) > 1
            label = f"file {part.attempt.order[-1]}" if is_twin else ""
            ordered.append(part._replace(attempt=attempt._replace(label=label)))
    return ordered, doubts


def unknown_dates(parts: Sequence[SubmittedEntry]) -> list[Note]:
    attempts = {part.attempt for part in parts if part.attempt.label}
    unknown = sorted(attempt.label for attempt in attempts if not attempt.order)
    if not unknown or len(attempts) == 1:
        return []
    return [Note(f"The date {unknown[0]!r} is not understood: see which attempt is later.", True)]


def with_receipts(platform: Platform, students: Sequence[Submission]) -> list[Submission]:
    """Until now each id is `TITLE_USERNAME`, and either half may have underscores of its own."""
    receipts = {student: receipt_of(platform, student) for student in students}
    titles = {s.id.removesuffix(found["id"]) for s, found in receipts.items() if found}
    starts = [student.id.split("_")[:-1] for student in students]
    titles = titles or {"".join(f"{word}_" for word in starts[0][: shared_length(starts)])}
    merged: dict[str, Submission] = {}
    for student, found in receipts.items():
        title = max(
            (title for title in titles if student.id.startswith(title)), key=len, default=""
        )
        user = found["id"] if found else student.id.removeprefix(title)
        same = merged.setdefault(user, Submission(user, [], user, platform))
        same.name = " ".join(found["name"].split()) if found else same.name
        same.parts += [part for part in student.parts if part.path]
    return list(merged.values())


def receipt_of(platform: Platform, student: Submission) -> re.Match[str] | None:
    for part in student.parts:
        if not part.path and part.entry.size < 1_000_000:
            try:
                content = Upload().read(SubmittedFile(*part)) or b""
            except OSError:
                continue  # The student is still known by their user name.
            if found := re.match(
                platform.receipt, re.split(r"[\r\n]", decode(content).text)[0][:500]
            ):
                return found
    return None
