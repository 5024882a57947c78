"""The class report and each student's feedback. The templates escape all that they are given."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from katabox.classroom.filenames import FEEDBACK, FEEDBACK_ZIP
from katabox.classroom.results import ClassResults, Grade, StudentGrades
from katabox.classroom.submissions.platforms import MOODLE
from katabox.classroom.submissions.submission import Submission
from katabox.feedback.next_step import next_step
from katabox.feedback.report import Problem
from katabox.feedback.view import headline_of
from katabox.files.archives import zipped
from katabox.files.names import portable
from katabox.files.text import harmless
from katabox.judge.findings import Kind
from katabox.messages import Medium, Message, from_markdown, say
from katabox.protocol.facts import HANGS

from .findings import findings, marked_lines

LONGEST_NAME = 120  # In bytes, well within what every system allows for a path.
CANNOT_RUN = say("The code does not load, or lacks the right names and parameters.")
NEVER_ENDS = say("The code does not finish in time: look for an endless loop.")
WRONG_ON_EXAMPLE = say("The code goes wrong on this example.")
BUG_NOT_FOUND = say("The bug has not been found.")
BROKEN_RULES: dict[Kind | None, Message] = {
    Kind.PRINTS: say("The code prints, where it should return its answer."),
    Kind.IMPORTS_KATABOX: say("The code imports katabox."),
}
ONLY_FIRST_TEST = say("There is no valid test of their own.")


def report_html(results: ClassResults) -> bytes:
    columns = zip(
        *([*(g.score for g in row.grades), row.total] for row in results.rows), strict=True
    )
    known = [[score for score in column if score is not None] for column in columns]
    return rendered(
        "report.html",
        results=results,
        means=[sum(scores) / len(scores) if scores else None for scores in known],
        made=mistakes_made(results),
        missed=mistakes_missed(results),
        copies=list(copies(results)),
    )


def copies(results: ClassResults) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yield what is alike, the students who have it, and the katas in which they do."""
    found: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for lesson in results.plan.lessons:
        students = (row.student for row in results.rows)
        pieces = {s.name: s.pieces[lesson.id] for s in students if lesson.id in s.pieces}
        same_tests: dict[str, list[str]] = {}
        for name, piece in pieces.items():
            if piece.is_reference:
                copy = "A copy of the reference solution", (name,)
                found.setdefault(copy, []).append(lesson.id)
            if piece.tests_print:
                same_tests.setdefault(piece.tests_print, []).append(name)
        for names in (names for names in same_tests.values() if len(names) > 1):
            found.setdefault(("Their own tests are the same", tuple(names)), []).append(lesson.id)
    return ((what, list(names), katas) for (what, names), katas in sorted(found.items()))


@dataclass
class Topic:
    """Something to reteach."""

    kata: str
    heading: Message
    rule: Message | None = None
    example: Problem | None = None
    students: list[str] = field(default_factory=list)


def checked_work(results: ClassResults) -> Iterator[tuple[str, Grade]]:
    return (
        each for place in range(len(results.plan.lessons)) for each in results.checked_work(place)
    )


def mistakes_made(results: ClassResults) -> list[Topic]:
    """A topic keeps only as much of its example as is true of each of its students."""
    topics: dict[tuple[str | None, ...], Topic] = {}
    for name, grade in checked_work(results):
        for key, own in dict(topics_of(grade)).items():
            topic = topics.setdefault((own.kata, *key), own)
            topic.students.append(name)
            topic.example = in_common(topic.example, own.example)
    return sorted(topics.values(), key=lambda topic: (-len(topic.students), topic.rule is None))


def topics_of(grade: Grade) -> Iterator[tuple[tuple[str | None, ...], Topic]]:
    """Wrong solutions are grouped by their named mistake, or else by their failing example."""
    report, code, lesson = grade.report, grade.report.code, grade.lesson
    for broken in report.rules.problems:
        heading = BROKEN_RULES.get(broken.kind, say("A rule is broken."))
        about = broken.about[:1] if broken.kind is Kind.FORBIDDEN else ()
        if about:
            heading = say("The code uses `{name}`, which is ruled out.", name=about[0])
        yield ("rule", str(broken.kind), *about), Topic(lesson.id, heading)
    if not code.problems or code.is_unwritten:
        return
    problem = code.problems[0]
    if never_ends(problem):
        yield ("endless",), Topic(lesson.id, NEVER_ENDS)
    elif report.hides_the_bug and not code.is_broken:
        yield ("bug",), Topic(lesson.id, BUG_NOT_FOUND)
    elif problem.example and code.mistake:
        rule = from_markdown(lesson.rule_of(code.mistake).says)
        yield (
            ("mistake", code.mistake),
            Topic(lesson.id, from_markdown(code.mistake), rule, problem),
        )
    elif problem.example:
        yield ("case", problem.example), Topic(lesson.id, WRONG_ON_EXAMPLE, example=problem)
    elif code.is_broken:
        yield ("broken",), Topic(lesson.id, CANNOT_RUN)


def never_ends(problem: Problem) -> bool:
    return bool(problem.error_info and problem.error_info.cause in HANGS)


def in_common(one: Problem | None, other: Problem | None) -> Problem | None:
    if not (one and other and one.example == other.example):
        return None
    return one if one.actual == other.actual else one._replace(actual=None)


def mistakes_missed(results: ClassResults) -> list[Topic]:
    """A kata's mistakes that the very same students miss make one topic."""
    missing: dict[tuple[str, str | None], list[str]] = {}  # None: they have no test of their own.
    for name, grade in checked_work(results):
        missed = grade.report.mistakes.missed
        for mistake in missed if grade.report.tests.own else [None] * bool(missed):
            missing.setdefault((grade.lesson.id, mistake), []).append(name)
    alike: dict[tuple[str, tuple[str, ...]], list[str | None]] = {}
    for (kata_id, mistake), names in missing.items():
        alike.setdefault((kata_id, tuple(names)), []).append(mistake)
    lessons = {lesson.id: lesson for lesson in results.plan.lessons}
    topics = []
    for (kata_id, students), (first, *others) in alike.items():
        topic = Topic(kata_id, ONLY_FIRST_TEST, students=list(students))
        if first is not None:
            topic.heading = from_markdown(first)
            topic.rule = from_markdown(lessons[kata_id].rule_of(first).try_with or "")
        if others:
            topic.heading += say(" (and {count} more)", count=len(others))
        topics.append(topic)
    return sorted(topics, key=lambda topic: -len(topic.students))


def feedback_files(results: ClassResults) -> Iterator[tuple[str, bytes]]:
    """Yield a page for each student, which names no other."""
    pages, taken = [], set[str]()
    for row in results.rows:
        pages.append(page := feedback_html(results, row))
        yield f"{FEEDBACK}/{file_name(row.student.name, taken)}.html", page
    # Moodle splits the folder's name at its underscores.
    for_upload = {
        MOODLE.feedback.format(name=portable(name).replace("_", " "), id=number): pages[place]
        for name, number, place in moodle_folders(results)
    }
    if for_upload:
        yield FEEDBACK_ZIP, zipped(for_upload)


def moodle_folders(results: ClassResults) -> Iterator[tuple[str, str, int]]:
    """Yield each folder's name and id, and whose page it holds. A page goes where the grade does.

    In a group assignment Moodle reads the id as a group's, and otherwise as a participant's.
    """
    sent: dict[Submission, int] = {}
    for place, row in enumerate(results.rows):
        if row.student.submission.platform is MOODLE and row.student.submission.id:
            sent.setdefault(row.student.submission, place)
    export = results.export
    if not export or export.platform != MOODLE.name:
        yield from ((each.name, each.id, place) for each, place in sent.items())
        return
    roster = export.roster
    holders = {each: n for n, row in enumerate(results.rows) for each in row.gradebook_rows}
    if export.has_groups or any(roster.members_of(each.name) for each in sent):
        for group, own in sent.items():
            places = [holders[each] for each in roster.members_of(group.name) if each in holders]
            if own in places or not places:
                yield group.name, group.id, own
            elif len(set(places)) == 1:  # Late work has taken the place of the group's.
                yield group.name, group.id, places[0]
        return
    names = {each.id: each.name for each in sent}
    yield from ((names.get(each.id, each.name), each.id, n) for each, n in holders.items())
    for each, place in sent.items():
        row = results.rows[place]
        if not (row.gradebook_rows or row.mark.rows or each.id in roster.by_id):
            yield each.name, each.id, place


def feedback_html(results: ClassResults, row: StudentGrades) -> bytes:
    steps = {
        grade.lesson.id: next_step(grade.lesson, grade.report)
        for grade in row.grades
        if grade.piece and not grade.failure
    }
    export = results.export if row.gradebook_rows else None
    return rendered(
        "feedback.html",
        title=results.plan.title,
        name=" and ".join(each.name for each in row.gradebook_rows) or row.student.name,
        row=row,
        steps=steps,
        terms_of=results.plan.terms_of,
        export=export if export and export.points != 100 else None,
    )


def file_name(name: str, taken: set[str]) -> str:
    """No page may replace another, also where file names ignore case."""
    short = name.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")
    stem = safe = portable(short.lstrip(". -") or "_")
    number = 1
    while stem.upper().casefold() in taken:
        stem = f"{safe} ({(number := number + 1)})"
    taken.add(stem.upper().casefold())
    return stem


@cache
def environment() -> Environment:
    pages = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        finalize=as_markup,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # A run renders too few pages to earn the time back.
    )
    pages.globals |= {"findings": findings, "marked_lines": marked_lines, "headline": headline_of}
    pages.filters |= {"band": band, "points": points}
    return pages


def load_pages() -> None:
    """Compile the templates now, for a caller that would otherwise only be waiting."""
    for name in environment().list_templates():
        environment().get_template(name)


def band(score: float) -> str:
    return "full" if score == 100 else "high" if score >= 75 else "middle" if score >= 50 else "low"


def points(value: Fraction | float, places: int = 2) -> str:
    return f"{round(float(value), places):g}"


def as_markup(value: object) -> object:
    """Show a message's code as code. Its reader may have either front end, or neither."""
    if not isinstance(value, Message):
        return value
    spans = value.spans(Medium.DOCUMENT)
    return Markup().join(
        Markup("<code>{}</code>").format(text) if kind == "code" else text for kind, text in spans
    )


def rendered(template: str, **values: object) -> bytes:
    page = environment().get_template(template).render(**values)
    return harmless(page).encode(errors="backslashreplace")
