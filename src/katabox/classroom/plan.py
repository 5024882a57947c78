"""From a download to the checks that it needs. The caller runs them, wherever it can."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from katabox.errors import InputError, MachineError
from katabox.packs import BUILT_IN, Pack
from katabox.packs.lesson import Lesson, lesson_of
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL

from .students import Student, enrolled, key_of, with_distinct_names
from .submissions.collected import collect
from .submissions.entries import Download
from .submissions.platforms import PLAIN, Platform
from .submissions.roster import ASK_FOR_HANDINS, Roster, roster_of
from .submissions.scripts import Target
from .submissions.submission import Submission
from .submissions.uploads import Note, Part


class Check(NamedTuple):
    key: str  # The same for as long as the verdict must be the same.
    lesson: Lesson
    student: Student | None  # None for the reference, which shows what the first test catches.


@dataclass
class Plan:
    title: str
    platform: Platform
    lessons: list[Lesson]
    students: list[Student]
    notes: list[Note]
    targets: Sequence[Target] = field(repr=False)

    @property
    def batches(self) -> list[list[Check]]:
        """The references, and then each student's checks, which may share a sandbox."""
        batches = [
            [Check(s.pieces[k.id].key, k, s) for k in self.lessons if k.id in s.pieces]
            for s in self.students
        ]
        needed = {check.lesson.id for batch in batches for check in batch}
        references = [Check(reference_key(k), k, None) for k in self.lessons if k.id in needed]
        return [batch for batch in [references, *batches] if batch]

    def works(self, batch: Sequence[Check]) -> list[Work]:
        """Read the files for some of one batch. A plan does not hold them, so it stays small."""
        student = batch[0].student
        if student is None:
            return [check.lesson.supplied_work(check.lesson.solution) for check in batch]
        found = collect(student.submission, self.targets).katas
        works = [found[c.lesson.id].work if c.lesson.id in found else {} for c in batch]
        for check, work in zip(batch, works, strict=True):
            if key_of(check.lesson, work, student.submission) != check.key:
                raise MachineError("the files changed while the class was being graded")
        return works


def reference_key(lesson: Lesson) -> str:
    return key_of(lesson, {}, None)


def plan_class(download: Download, pack: Pack = BUILT_IN, katas: Sequence[str] = ()) -> Plan:
    """Plan to grade these katas, else an assignment's, else those that anybody worked on."""
    targets = targets_of(pack)
    roster = roster_of(download, [target.id for target in targets])
    students = [enrolled(submission, targets) for submission in roster.submissions]
    students, notes = without_classes(download, students)
    plan = planned(roster._replace(notes=roster.notes + notes), students, pack, katas, targets)
    if not (plan.students and plan.lessons):
        if failures := [student.failure for student in students if student.failure]:
            raise MachineError(failures[0])
        raise InputError(why_nothing(download, pack, students))
    return plan


def plan_student(download: Download, pack: Pack = BUILT_IN, katas: Sequence[str] = ()) -> Plan:
    """Plan to grade the whole download as one student's, as Gradescope asks."""
    targets = targets_of(pack)
    submission = Submission(download.name, [Part(entry.path, entry) for entry in download.entries])
    student = enrolled(submission, targets)
    student.notes = [note for note in student.notes if not note.is_private]
    if not (student.has_files or student.failure):
        student.notes.append(Note("No kata's files were found: nothing was handed in.", True))
    return planned(Roster(PLAIN, [submission], []), [student], pack, katas, targets)


def targets_of(pack: Pack) -> list[Target]:
    """Built-in katas are always recognised, so that work on one can be mentioned."""
    own = {kata.id for kata in pack.katas}
    others = [kata for kata in [*BUILT_IN.katas, TUTORIAL] if kata.id not in own]
    return [Target(lesson_of(kata)) for kata in [*pack.katas, *others]]


def without_classes(
    download: Download, students: list[Student]
) -> tuple[list[Student], list[Note]]:
    """A class is never graded as one student."""
    working = [student for student in students if student.pieces]
    if working and all((s.is_a_class or s.people > 1) and not is_named(s) for s in working):
        raise InputError(
            f"{working[0].name} in {download.name} holds the work of several students. "
            f"Grade it on its own, or unzip all the downloads into one folder. {ASK_FOR_HANDINS}"
        )
    classes = [s for s in students if s.is_a_class and s.submission.platform is PLAIN]
    text = "{} was not graded: it holds the work of several students. Grade it on its own."
    notes = [Note(text.format(student.name), is_doubt=True) for student in classes]
    return [student for student in students if student not in classes], notes


def is_named(student: Student) -> bool:
    """Whether a platform vouches that this is one student. Canvas's names prove too little."""
    platform = student.submission.platform
    return platform is not PLAIN and not platform.numbers_files


def planned(
    roster: Roster, students: list[Student], pack: Pack, katas: Sequence[str], targets: list[Target]
) -> Plan:
    chosen = [pack.find(name).id for name in katas]
    chosen = chosen or [kata.id for kata in pack.katas if pack.is_assignment]
    notes = list(roster.notes)
    if not chosen:
        chosen = worked_on(students, [kata.id for kata in pack.katas])
        notes += few_workers(students, chosen)
    if not chosen and not any(piece.is_work for s in students for piece in s.pieces.values()):
        chosen = [kata.id for kata in pack.katas if any(kata.id in s.pieces for s in students)]
        notes += [Note("Only untouched starters were handed in.", is_doubt=True)] if chosen else []
    by_id = {target.id: target.lesson for target in targets}
    lessons = [by_id[kata_id] for kata_id in dict.fromkeys(chosen)]
    for student in students:
        student.keep_only(lessons)
    title = pack.title if pack.is_assignment else ""
    return Plan(title, roster.platform, lessons, with_distinct_names(students), notes, targets)


def worked_on(students: Sequence[Student], ids: Sequence[str]) -> list[str]:
    pieces = [item for student in students for item in student.pieces.items() if item[1].is_work]
    sure = {kata_id for kata_id, piece in pieces if piece.is_sure}
    counts = Counter(kata_id for kata_id, _ in pieces)
    return [kata_id for kata_id in ids if kata_id in sure or 2 * counts[kata_id] > len(students)]


def few_workers(students: Sequence[Student], ids: Sequence[str]) -> Iterator[Note]:
    for kata_id in ids if len(ids) > 1 else ():
        workers = [s for s in students if kata_id in s.pieces and s.pieces[kata_id].is_work]
        if 2 * len(workers) <= len(students):
            yield Note(
                f"{kata_id} counts in every total, though only {len(workers)} of {len(students)} "
                "students worked on it. To leave it out, name the katas to grade (--katas).",
                is_doubt=True,
            )


def why_nothing(download: Download, pack: Pack, students: Sequence[Student]) -> str:
    if any(student.started for student in students):
        return f"nobody in {download.name} has worked on a kata: name those to grade with --katas"
    doubts = [f"{s.name}: {note.text} " for s in students for note in s.notes if note.is_doubt]
    return (
        f"no kata's files are in {download.name}: it needs a folder or a zip for each student, "
        f"holding files such as {pack.katas[0].id}.py. {''.join(doubts[:1])}"
        "Your own katas need --pack"
    )
