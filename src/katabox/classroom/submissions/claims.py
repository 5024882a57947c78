"""Sharing out a download among its students, by a platform's way of naming files."""

import re
from collections import defaultdict
from collections.abc import Sequence

from .names import is_archive, parse_name, shared_length
from .platforms import Platform
from .scripts import text_of
from .submission import Submission
from .uploads import Attempt, File, Note, Part, Upload


def shows(platform: Platform, parts: Sequence[Part]) -> int:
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


def claim(platform: Platform, parts: Sequence[Part]) -> tuple[list[Submission], list[Part]]:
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
            own = Part(path + "/" * bool(is_folder), part.entry, attempt_in(platform, groups))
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


def attempt_in(platform: Platform, groups: dict[str, str]) -> Attempt:
    order = platform.order(groups["attempt"])
    if platform.numbers_files:
        return Attempt((bool(groups["late"]), *order), is_whole=False)
    return Attempt(order, groups["attempt"], groups["title"])


def in_copy_order(parts: Sequence[Part]) -> tuple[list[Part], list[Note]]:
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


def unknown_dates(parts: Sequence[Part]) -> list[Note]:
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
                content = Upload().read(File(*part)) or b""
            except OSError:
                continue  # The student is still known by their user name.
            if found := re.match(platform.receipt, text_of(content).partition("\n")[0][:500]):
                return found
    return None
