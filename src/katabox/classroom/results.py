"""From a plan and its checks' outcomes to everybody's grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import KataFaultError
from katabox.feedback.report import (
    PASSED,
    CodeVerdict,
    MistakesVerdict,
    Problem,
    Report,
    TestsVerdict,
    Verdict,
)
from katabox.messages import Message, joined, say
from katabox.packs.lesson import Lesson

from .blind import anonymous, anonymous_report, mask_for
from .fairness import DoubtfulInput, doubtful_inputs
from .gradebook import Export, Person
from .gradebook.matching import RosterRow
from .marks import Mark
from .people import is_spelling_of
from .plan import Piece, Plan, Student, reference_key
from .scores import ScorePart, Weights, breakdown, total_of, untouched
from .submissions.submission import Note, Submission

CheckResult = Report | Message  # A message says why the machine gave no verdict.
MEND_THE_PACK = action("run `kata pack check` on its pack", "tell whoever wrote it")


@dataclass(frozen=True)
class Grade:
    lesson: Lesson
    piece: Piece | None  # None if it was not handed in.
    report: Report
    parts: Sequence[ScorePart] = ()
    failure: Message | None = None  # Why the machine gave no verdict.

    @cached_property
    def score(self) -> int | None:
        return None if self.failure else total_of(self.parts)


@dataclass
class StudentGrades:
    student: Student
    grades: list[Grade]
    mark: Mark
    gradebook_rows: list[RosterRow] = field(default_factory=list)
    likely_rows: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """The mean of the katas' scores. While one of them is unknown, so is this."""
        scores = [grade.score for grade in self.grades if grade.score is not None]
        is_known = len(scores) == len(self.grades) and not self.student.failure
        return round(sum(scores) / (len(scores) or 1), 2) if is_known else None

    @property
    def is_marked(self) -> bool:
        """Whether the total is the teacher's. One that cannot be read is not known."""
        return bool(self.mark.total.strip())

    @property
    def total(self) -> float | None:
        return self.mark.percent if self.is_marked else self.score

    @property
    def gets_a_grade(self) -> bool:
        """Whoever handed in nothing keeps an empty cell, unless the teacher says otherwise."""
        return self.student.has_files or self.is_marked

    @property
    def is_late(self) -> bool:
        return self.student.submission.is_late or any(row.is_late for row in self.gradebook_rows)


class NotChecked(NamedTuple):
    student: str
    katas: list[str]
    reason: Message

    @property
    def text(self) -> Message:
        return joined([", ".join([self.student, *self.katas]), self.reason], ": ")


@dataclass
class ClassResults:
    plan: Plan
    weights: Weights
    rows: list[StudentGrades]
    notes: list[Note]  # About the class as a whole.
    missing: list[str]
    export: Export | None = None
    gradebook: bytes | None = field(default=None, repr=False)
    conflicts: int = 0  # The gradebook's cells that hold another grade or comment.
    spare_marks: list[Mark] = field(default_factory=list)  # They are for nobody in `rows`.
    absent: list[RosterRow] = field(default_factory=list)  # They have no work, and no mark.

    def checked_work(self, place: int) -> list[tuple[str, Grade]]:
        """Of one kata. An untouched starter misses everything and teaches nothing."""
        grades = ((row.student.name, row.grades[place]) for row in self.rows if row.student.pieces)
        return [(name, g) for name, g in grades if g.piece and g.piece.is_work and not g.failure]

    @cached_property
    def doubtful_inputs(self) -> list[DoubtfulInput]:
        return [
            each
            for place, lesson in enumerate(self.plan.lessons)
            for each in doubtful_inputs(
                lesson, [(n, g.report) for n, g in self.checked_work(place)]
            )
        ]

    @property
    def failures(self) -> list[NotChecked]:
        katas: dict[tuple[str, Message], list[str]] = {}
        for row in self.rows:
            for grade in row.grades:
                if grade.failure:
                    katas.setdefault((row.student.name, grade.failure), []).append(grade.lesson.id)
        return [NotChecked(name, ids, reason) for (name, reason), ids in katas.items()]

    @property
    def late(self) -> list[str]:
        return [row.student.name for row in self.rows if row.is_late]


def results_of(
    plan: Plan,
    outcomes: Mapping[str, CheckResult],
    weights: Weights,
    export: Export | None = None,
    marks: Sequence[Mark] = (),
    *,
    keep_grades: bool = False,
) -> ClassResults:
    """`outcomes` are by their checks' keys. A check that has none gets no score, and never 0.

    A mark is for the student who has its name, or its key.
    """
    rows, spare = [], {mark.student: mark for mark in marks if not mark.is_blank}
    for student, shown in zip(plan.students, shown_students(plan, export), strict=True):
        grades = [grade_of(shown, lesson, outcomes, weights) for lesson in plan.lessons]
        if shown is not student:
            mask = mask_for(student)
            grades = [replace(g, report=anonymous_report(g.report, mask)) for g in grades]
        if shown.key not in spare and shown.name in spare:  # The page edits a mark by the key.
            shown = replace(shown, key=shown.name)
        mark = spare.pop(shown.key, Mark(shown.name))
        rows.append(StudentGrades(shown, grades, mark._replace(student=shown.name)))
    missing = [row.student.name for row in rows if not row.student.has_files]
    results = ClassResults(plan, weights, rows, list(plan.notes), missing, export)
    if export:
        match_rows(export, results)
    for mark in spare.values():
        add_by_mark(mark, results)
    results.notes += [Note(row.mark.fault, is_doubt=True) for row in rows if row.mark.fault]
    if export:
        fill_in(export, results, keep_grades=keep_grades)
    return results


def is_blind(plan: Plan, export: Export | None) -> bool:
    """With groups, only the worksheet shows that marking is blind."""
    return plan.is_blind or bool(export and export.is_blind)


def shown_students(plan: Plan, export: Export | None) -> list[Student]:
    return list(map(anonymous, plan.students)) if is_blind(plan, export) else plan.students


def add_by_mark(mark: Mark, results: ClassResults) -> None:
    """A mark may be under the gradebook's name for someone, whether they have work or not."""
    export, name = results.export, mark.student
    claim = export.roster.by_the_teacher(mark.rows or [name]) if export else None
    rows = list(claim.rows) if claim and not claim.objection and mark.has_a_say else []
    holder = next((each for each in results.rows if set(rows) & set(each.gradebook_rows)), None)
    if not rows:
        set_aside(mark, "nobody here has that name", results)
    elif holder is None:
        student = Student(name, Submission(name), [], has_files=False, key=name)
        grades = [grade_of(student, lesson, {}, results.weights) for lesson in results.plan.lessons]
        results.rows.append(StudentGrades(student, grades, mark, rows))
        results.absent = [row for row in results.absent if row not in rows]
    elif set(rows) < set(holder.gradebook_rows):  # One member's own. The rest is as for the group.
        student = replace(holder.student, name=name, key=name, pieces={}, notes=[])
        total, comment = mark.total or holder.mark.total, mark.comment or holder.mark.comment
        own = mark._replace(total=total, comment=comment)
        results.rows.append(StudentGrades(student, holder.grades, own, rows))
        holder.gradebook_rows = [row for row in holder.gradebook_rows if row not in rows]
    elif rows == holder.gradebook_rows and not holder.mark.has_a_say:  # Their work has come since.
        if not holder.mark.is_blank:
            results.spare_marks.append(holder.mark._replace(student=holder.student.key))
        holder.student, holder.mark = replace(holder.student, name=name, key=name), mark
    else:
        set_aside(mark, f"the row is {holder.student.name}'s, so type them there", results)


def set_aside(mark: Mark, why: str, results: ClassResults) -> None:
    text = f"Your marks for {mark.student} are kept but not used: {why}."
    results.notes.append(Note(text, is_doubt=True))
    results.spare_marks.append(mark)


def grade_of(
    student: Student, lesson: Lesson, outcomes: Mapping[str, CheckResult], weights: Weights
) -> Grade:
    piece = student.pieces.get(lesson.id)
    if student.failure:
        return Grade(lesson, piece, unchecked(lesson, student.failure), failure=student.failure)
    if piece is None:
        doubts = [note.text for note in student.notes if note.is_doubt and not note.is_private]
        reason = joined([say("{file} was not found.", file=lesson.code_file), *doubts])
        return Grade(lesson, None, unchecked(lesson, reason))
    not_run = say("the check did not run")
    report, reference = (outcomes.get(key, not_run) for key in (piece.key, reference_key(lesson)))
    if isinstance(report, Report) and isinstance(reference, Report):
        parts = breakdown(report, left_to_catch(lesson, reference), weights)
        return Grade(lesson, piece, report, parts if piece.is_work else untouched(parts))
    failure = Message(report if isinstance(reference, Report) else reference)
    return Grade(lesson, piece, unchecked(lesson, failure), failure=failure)


def left_to_catch(lesson: Lesson, reference: Report) -> list[str]:
    """The reference's check with the first test also proves that the kata works here."""
    # A kata that was made from a small exercise may leave no mistake to catch.
    has_no_lesson = lesson.exercise.strict and not reference.mistakes.missed
    if reference.code.status != PASSED or has_no_lesson or not reference.tests.valid:
        raise KataFaultError(
            say("the kata {kata} has a fault: {mend}", kata=lesson.id, mend=MEND_THE_PACK)
        )
    return reference.mistakes.missed


def unchecked(lesson: Lesson, reason: Message) -> Report:
    return Report(
        lesson.id,
        Verdict(could_run=False),
        CodeVerdict([Problem(reason)], cases_written=len(lesson.written_cases), is_broken=True),
        TestsVerdict(could_run=False),
        MistakesVerdict(could_run=False, total=len(lesson.mistakes_to_catch)),
    )


def match_rows(export: Export, results: ClassResults) -> None:
    people = list(map(person_of, results.rows))
    matching = export.roster.match(people, has_unowned_work=results.plan.has_unowned_work)
    for row, own, likely in zip(results.rows, matching.rows, matching.likely, strict=True):
        row.gradebook_rows, row.likely_rows = own, likely
        # That a group's hand-in has a member's name is no cause for doubt.
        notes = [
            note
            for note in row.student.notes
            if not any(is_spelling_of(note.signer, each.name) for each in own)
        ]
        row.student = replace(row.student, notes=notes)
    results.absent = matching.missing
    results.missing = empty_handed(export, results.rows) + [row.name for row in matching.missing]
    results.notes += [Note(text, is_doubt=True) for text in matching.problems]


def empty_handed(export: Export, rows: Sequence[StudentGrades]) -> list[str]:
    """Name those with an empty folder, unless work under another name is or may be theirs."""

    def claims(row: StudentGrades) -> set[str]:
        return {*map(export.roster.word_for, row.gradebook_rows), *row.likely_rows}

    with_work = {each for row in rows if row.student.has_files for each in claims(row)}
    empty = (row for row in rows if not row.student.has_files)
    return [row.student.name for row in empty if with_work.isdisjoint(claims(row))]


def fill_in(export: Export, results: ClassResults, *, keep_grades: bool) -> None:
    percents: dict[RosterRow, float] = {}
    comments: dict[RosterRow, str] = {}
    for row in results.rows:
        if row.total is not None and row.gets_a_grade:
            percents |= dict.fromkeys(row.gradebook_rows, row.total)
        if row.mark.comment.strip():
            comments |= dict.fromkeys(row.gradebook_rows, row.mark.comment)
    filled = export.filled(percents, comments, keep=keep_grades)
    results.gradebook, results.conflicts = filled.content, filled.conflicts
    results.notes += [Note(text, is_doubt=True) for text in filled.warnings]
    results.notes += map(Note, filled.notes)


def person_of(row: StudentGrades) -> Person:
    student, submission = row.student, row.student.submission
    platform = submission.platform
    return Person(
        submission.name,
        submission.id if submission.id and platform.gradebook_has_id else None,
        platform.name,
        student.name,
        row.mark.rows,
        student.has_files,
        platform.id_needs_name,
        student.has_unknown_partner,
    )
