"""From a download to the checks that it needs. The caller runs them, wherever it can."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from katabox import __version__
from katabox.actions import action
from katabox.errors import InputError, MachineError
from katabox.messages import Message, joined, say
from katabox.packs import BUILT_IN, Pack
from katabox.packs.lesson import Lesson
from katabox.packs.terms import USUAL_TERMS, Terms
from katabox.protocol.work import Work
from katabox.tutorial import TUTORIAL
from katabox.workspace.summary import Summary

from .fairness import drop_inputs
from .likeness import is_the_reference, own_tests_print
from .notices import NO_ASSIGNMENT_FOR_SCORM, on_carried
from .people import is_same_name, is_spelling_of, without_accents
from .submissions.collection import Found, collect
from .submissions.downloads import Download
from .submissions.late import with_late_work
from .submissions.platforms import PLAIN, SCORM, Platform
from .submissions.roster import ASK_FOR_HANDINS, Roster, roster_of
from .submissions.scripts import Target
from .submissions.submission import Note, Submission, SubmittedEntry
from .submissions.uploads import CarriedAssignment

MOST_LISTED_FILES = 8
MOST_LISTED_CHARACTERS = 30_000
CHOOSE_KATAS = action("name the katas to grade (--katas)", "choose the katas to grade")
THEIR_PACK = action("--pack", "their assignment file")


class Listing(NamedTuple):
    """A file as the pages show it."""

    name: str
    origin: str
    text: str
    is_cut: bool


@dataclass
class Piece:
    """A student's work on one kata."""

    key: str
    is_work: bool
    is_sure: bool
    notes: list[Note]
    listings: list[Listing]
    self_report: Summary | None
    is_reference: bool
    tests_print: str | None


@dataclass(eq=False)
class Student:
    name: str
    submission: Submission
    notes: list[Note]
    pieces: dict[str, Piece] = field(default_factory=dict)
    has_files: bool = True
    failure: Message | None = None  # Why the machine could not read their files.
    started: bool = False  # Whether any kata's files were found, graded or not.
    set_aside: set[str] = field(default_factory=set)
    people: int = 1
    is_a_class: bool = False
    key: str = ""  # Their name and id, which stays the same when a namesake turns up.
    signers: list[str] = field(default_factory=list)  # The names inside their hand-ins.
    partners: list[str] = field(default_factory=list)  # Those of a pair's that are not theirs.
    has_unknown_partner: bool = False  # No name in a pair's hand-in is known to be theirs.
    assignments: list[CarriedAssignment] = field(default_factory=list)

    @property
    def has_work(self) -> bool:
        return any(piece.is_work for piece in self.pieces.values())

    def keep_only(self, lessons: Sequence[Lesson]) -> None:
        """Settle the notes, now that it is known which katas are graded."""
        graded = [lesson.id for lesson in lessons]
        worked_on = [kata_id for kata_id, piece in self.pieces.items() if piece.is_work]
        if others := [k for k in worked_on if k not in (*graded, TUTORIAL.id)]:
            is_all = not set(worked_on) & set(graded)
            template = "There is also work on {ids}, which is not graded."
            if is_all:
                template = "The only work is on {ids}, which is not graded. Is it another week's?"
            self.notes.append(Note(say(template, ids=", ".join(others)), is_doubt=is_all))
        self.pieces = {
            kata_id: self.pieces[kata_id] for kata_id in graded if kata_id in self.pieces
        }
        for lesson in lessons:
            piece = self.pieces.get(lesson.id)
            self.notes += piece.notes if piece else []
            if lesson.code_file in self.set_aside and not (piece and piece.is_work):
                text = say(
                    "The only work on {kata} was set aside in attempts/, which is not graded.",
                    kata=lesson.id,
                )
                self.notes.append(Note(text, is_doubt=True))
        self.notes = sorted(dict.fromkeys(self.notes), key=lambda note: not note.is_doubt)


class PlannedCheck(NamedTuple):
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
    has_unowned_work: bool = False

    @property
    def is_blind(self) -> bool:
        submissions = (student.submission for student in self.students)
        return any(re.fullmatch(each.platform.anonymous, each.name) for each in submissions)

    def terms_of(self, lesson: Lesson) -> Terms:
        return next(target.terms for target in self.targets if target.id == lesson.id)

    @property
    def recognised(self) -> str:
        return self.platform.name if self.platform is PLAIN else f"a {self.platform.name} download"

    @property
    def batches(self) -> list[list[PlannedCheck]]:
        """The references, and then each student's checks, which may share a sandbox."""
        batches = [
            [PlannedCheck(s.pieces[k.id].key, k, s) for k in self.lessons if k.id in s.pieces]
            for s in self.students
        ]
        needed = {check.lesson.id for batch in batches for check in batch}
        references = [
            PlannedCheck(reference_key(k), k, None) for k in self.lessons if k.id in needed
        ]
        return [batch for batch in [references, *batches] if batch]

    def works(self, batch: Sequence[PlannedCheck]) -> list[Work]:
        """Read the files for some of one batch. A plan does not hold them, so it stays small."""
        student = batch[0].student
        if student is None:
            return [check.lesson.supplied_work(check.lesson.solution) for check in batch]
        found = collect(student.submission, self.targets).katas
        works = [found[c.lesson.id].work if c.lesson.id in found else {} for c in batch]
        for check, work in zip(batch, works, strict=True):
            terms = self.terms_of(check.lesson)
            if key_of(check.lesson, work, student.submission, terms) != check.key:
                raise MachineError("the files changed while the class was being graded")
        return works


def reference_key(lesson: Lesson) -> str:
    return key_of(lesson, {}, None)


def plan_class(
    download: Download,
    pack: Pack = BUILT_IN,
    katas: Sequence[str] = (),
    *,
    late: Sequence[Download] = (),
    class_list: Sequence[str] = (),
    dropped: Sequence[str] = (),
) -> Plan:
    """Plan to grade these katas, else an assignment's, else those that anybody worked on.

    `class_list` has the gradebook's names, and `dropped` the inputs that are not to count.
    """
    targets = targets_of(pack)
    notes = drop_inputs(targets, dropped)
    ids = [target.id for target in targets]
    roster = with_late_work(roster_of(download, ids), late, ids, class_list)
    students = [enrolled(submission, targets) for submission in roster.submissions]
    students, on_classes = without_classes(download, students)
    roster = roster._replace(notes=[*roster.notes, *on_classes, *notes])
    plan = planned(roster, with_partners(students, targets), pack, katas, targets)
    if not (plan.students and plan.lessons):
        if failures := [student.failure for student in students if student.failure]:
            raise MachineError(failures[0])
        raise InputError(why_nothing(download, pack, students))
    return plan


def plan_student(download: Download, pack: Pack = BUILT_IN, katas: Sequence[str] = ()) -> Plan:
    """Plan to grade the whole download as one student's, as Gradescope asks."""
    targets = targets_of(pack)
    submission = Submission(
        download.name, [SubmittedEntry(entry.path, entry) for entry in download.entries]
    )
    student = enrolled(submission, targets)
    student.notes = [note for note in student.notes if not note.is_private]
    if not (student.has_files or student.failure):
        student.notes.append(Note(say("No kata's files were found: nothing was handed in."), True))
    return planned(Roster(PLAIN, [submission], []), [student], pack, katas, targets)


def targets_of(pack: Pack) -> list[Target]:
    """Built-in katas are always recognised, so that work on one can be mentioned."""
    own = {kata.id for kata in pack.katas}
    others = [kata for kata in [*BUILT_IN.katas, TUTORIAL] if kata.id not in own]
    return [Target(kata) for kata in [*pack.katas, *others]]


def with_partners(students: list[Student], targets: Sequence[Target]) -> list[Student]:
    """A pair's hand-in is graded for both, but never in place of work that one sent themselves."""
    everyone = list(students)
    for student, name in [(each, name) for each in students for name in each.partners]:
        sent = student.submission
        if any(is_theirs(name, each, student) for each in everyone):
            continue
        same = [each for each in everyone if is_spelling_of(each.submission.name, name)]
        if same[1:] or any(each.has_work or each.failure for each in same):
            text = f"The hand-in also names {name}, whose own submission is graded instead."
            student.notes.append(Note(text, is_doubt=True, is_private=True, signer=name))
            continue
        own = same[0].submission if same else Submission(name)
        partner = enrolled(replace(own, parts=sent.parts, is_late=sent.is_late), targets)
        text = f"Their work is the pair's hand-in that {sent.name} sent."
        has_files = any(each.has_files for each in same)
        text += " What they sent themselves holds no work." * has_files
        partner.notes.append(Note(text, has_files, is_private=True, signer=sent.name))
        for piece in partner.pieces.values():
            piece.tests_print = None  # A pair are not copying each other.
        everyone = [*(each for each in everyone if each not in same), partner]
    return everyone


def is_theirs(name: str, other: Student, sender: Student) -> bool:
    """Whether `other` has the same pair's hand-in already, as the one of this name."""
    is_same_pair = set(other.signers) == set(sender.signers)
    return is_same_pair and not (other.has_unknown_partner or name in other.partners)


def without_classes(
    download: Download, students: list[Student]
) -> tuple[list[Student], list[Note]]:
    """A class is never graded as one student."""
    working = [student for student in students if student.pieces]
    if working and all((s.is_a_class or s.people > 1) and not is_named(s) for s in working):
        raise InputError(
            say(
                "{name} in {download} holds the work of several students. "
                "Grade it on its own, or unzip all the downloads into one folder. {advice}",
                name=working[0].name,
                download=download.name,
                advice=ASK_FOR_HANDINS,
            )
        )
    classes = [s for s in students if s.is_a_class and s.submission.platform is PLAIN]
    text = "{name} was not graded: it holds the work of several students. Grade it on its own."
    notes = [Note(say(text, name=student.name), is_doubt=True) for student in classes]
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
    if not chosen and not any(student.has_work for student in students):
        chosen = [kata.id for kata in pack.katas if any(kata.id in s.pieces for s in students)]
        if chosen:
            notes.append(Note(say("Only untouched starters were handed in."), is_doubt=True))
    by_id = {target.id: target.lesson for target in targets}
    lessons = [by_id[kata_id] for kata_id in dict.fromkeys(chosen)]
    for student in students:
        student.keep_only(lessons)
    if not pack.is_assignment:
        carried = [each for student in students for each in student.assignments]
        notes += on_carried(carried, chosen, are_chosen=bool(katas))
        notes += [NO_ASSIGNMENT_FOR_SCORM] * (roster.platform is SCORM)
    title = pack.title if pack.is_assignment else ""
    students = with_distinct_names(students)
    return Plan(title, roster.platform, lessons, students, notes, targets, roster.has_unowned_work)


def worked_on(students: Sequence[Student], ids: Sequence[str]) -> list[str]:
    pieces = [item for student in students for item in student.pieces.items() if item[1].is_work]
    sure = {kata_id for kata_id, piece in pieces if piece.is_sure}
    counts = Counter(kata_id for kata_id, _ in pieces)
    return [kata_id for kata_id in ids if kata_id in sure or 2 * counts[kata_id] > len(students)]


def few_workers(students: Sequence[Student], ids: Sequence[str]) -> Iterator[Note]:
    for kata_id in ids if len(ids) > 1 else ():
        workers = [s for s in students if kata_id in s.pieces and s.pieces[kata_id].is_work]
        if 2 * len(workers) <= len(students):
            text = say(
                "{kata} counts in every total, though only {workers} of {students} students "
                "worked on it. To leave it out, {choose}.",
                kata=kata_id,
                workers=len(workers),
                students=len(students),
                choose=CHOOSE_KATAS,
            )
            yield Note(text, is_doubt=True)


def why_nothing(download: Download, pack: Pack, students: Sequence[Student]) -> Message:
    if any(student.started for student in students):
        choose = action("name those to grade with --katas", "choose the katas to grade")
        return say(
            "nobody in {name} has worked on a kata: {choose}", name=download.name, choose=choose
        )
    doubts = [joined([s.name, n.text], ": ") for s in students for n in s.notes if n.is_doubt]
    needs = say(
        "no kata's files are in {name}: it needs a folder or a zip for each student, "
        "holding files such as {kata}.py.",
        name=download.name,
        kata=pack.katas[0].id,
    )
    return joined([needs, *doubts[:1], say("Your own katas need {pack}", pack=THEIR_PACK)])


def enrolled(submission: Submission, targets: Sequence[Target]) -> Student:
    student = read_in(submission, targets)
    if submission.resent and not student.pieces:  # What they sent first may spoil the whole.
        again = read_in(replace(submission.resent, notes=submission.notes), targets)
        again.submission.is_late = submission.is_late
        return again if again.pieces else student
    return student


def read_in(submission: Submission, targets: Sequence[Target]) -> Student:
    student = Student(submission.row, submission, list(submission.notes))
    try:
        collected = collect(submission, targets)
        student.pieces = {
            target.id: piece_of(target, found, submission)
            for target in targets
            if (found := collected.katas.get(target.id))
        }
    except Exception as error:  # One submission must never stop the others.
        student.failure = why_failed(error)
        return student
    student.notes += collected.notes
    student.has_files, student.started = collected.has_files, bool(collected.katas)
    student.people, student.is_a_class = collected.people, collected.is_a_class
    student.set_aside, student.assignments = collected.set_aside, collected.assignments
    student.signers = list(dict.fromkeys(name for names in collected.signers for name in names))
    for names in collected.signers:
        own = [name for name in names if is_spelling_of(submission.name, name)]
        own = own or [name for name in names if is_same_name(name, submission.name)]
        if len(own) == 1:
            student.partners += [n for n in names if n not in (*own, *student.partners)]
        else:
            student.has_unknown_partner |= len(names) > 1
    return student


def why_failed(error: Exception) -> Message:
    if isinstance(error, InputError | OSError):
        return Message(error) or say("the machine failed")
    return say("katabox itself failed, with {error!r}", error=error)


def piece_of(target: Target, found: Found, owner: Submission) -> Piece:
    lesson = target.lesson
    listings = [
        Listing(
            name, str(s.file), s.text[:MOST_LISTED_CHARACTERS], len(s.text) > MOST_LISTED_CHARACTERS
        )
        for name, s in list(found.scripts.items())[:MOST_LISTED_FILES]
    ]
    # A mended bug leaves the reference, and a `test` task has no code.
    code = found.scripts.get(lesson.code_file) if target.terms.task == "write" else None
    return Piece(
        key=key_of(lesson, found.work, owner, target.terms),
        is_work=found.is_work,
        is_sure=found.is_sure,
        notes=found.notes,
        listings=listings,
        self_report=found.self_report,
        is_reference=code is not None and is_the_reference(lesson, code),
        tests_print=own_tests_print(lesson, found.scripts.values()),
    )


def key_of(lesson: Lesson, work: Work, owner: Submission | None, terms: Terms = USUAL_TERMS) -> str:
    """No student's result stands in for another's, since their own code ran beside the check."""
    setting = __version__, sys.version_info[:2], owner and (owner.id, owner.name), lesson.text
    digest = sha256(ascii((setting, terms)).encode())
    for name, content in sorted(work.items()):
        digest.update(ascii((name, len(content))).encode() + content)
    return digest.hexdigest()[:32]


def with_distinct_names(students: Sequence[Student]) -> list[Student]:
    """Two students of one name are told apart by their ids, or else by a number."""
    counts = Counter(student.name for student in students)
    taken = {name for name, count in counts.items() if count == 1}
    for student in (s for s in students if counts[s.name] > 1 or s.submission.section):
        name, number = student.name, 1
        if sign := student.submission.id or student.submission.section:
            student.name = f"{name} ({sign})"
        else:
            text = say(
                "{count} submissions have the name {name}, and each has a row.",
                count=counts[name],
                name=name,
            )
            student.notes.insert(0, Note(text, is_doubt=True, is_private=True))
        while student.name in taken:
            student.name = f"{name} ({(number := number + 1)})"
        taken.add(student.name)
    for student in students:
        sign = student.submission.id
        is_told_apart = not sign or student.name != student.submission.name or sign == student.name
        student.key = student.name if is_told_apart else f"{student.name} ({sign})"
    return sorted(
        students, key=lambda student: (without_accents(student.name).casefold(), student.name)
    )
