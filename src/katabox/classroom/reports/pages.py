"""The class report and each student's feedback. The templates escape all that they are given."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from katabox.classroom.filenames import FEEDBACK, FEEDBACK_ZIP
from katabox.classroom.results import ClassResults, Grade, StudentGrades
from katabox.feedback.next_step import next_step
from katabox.feedback.report import Problem
from katabox.files.archives import zipped
from katabox.files.names import portable
from katabox.files.text import harmless
from katabox.messages import Medium, Message, from_markdown, say

from .findings import findings, marked_lines

LONGEST_NAME = 120  # In bytes, well within what every system allows for a path.
CANNOT_RUN = say("The code does not load, or lacks the right names and parameters.")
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
        pieces = {s.name: s.pieces[lesson.id] for s, _ in results.rows if lesson.id in s.pieces}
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
    """An untouched starter misses everything and teaches nothing, so it is not counted."""
    for place in range(len(results.plan.lessons)):
        for student, grades in results.rows:
            if (grade := grades[place]).piece and grade.piece.is_work and not grade.failure:
                yield student.name, grade


def mistakes_made(results: ClassResults) -> list[Topic]:
    """Wrong solutions are grouped by their named mistake, or else by their failing example."""
    topics: dict[tuple[str | None, ...], Topic] = {}
    for name, grade in checked_work(results):
        code, lesson = grade.report.code, grade.lesson
        key: tuple[str | None, ...]
        if code.problems and code.problems[0].example and not code.is_unwritten:
            problem = code.problems[0]
            if code.mistake:
                rule = from_markdown(lesson.rule_of(code.mistake).says)
                key = lesson.id, code.mistake
                topic = Topic(lesson.id, from_markdown(code.mistake), rule, problem)
            else:
                key = lesson.id, problem.example, problem.expected
                topic = Topic(lesson.id, problem.message, example=problem)
        elif code.is_broken:
            key, topic = (lesson.id,), Topic(lesson.id, CANNOT_RUN)
        else:
            continue
        topics.setdefault(key, topic).students.append(name)
    return sorted(topics.values(), key=lambda topic: (-len(topic.students), topic.rule is None))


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
    for_upload: dict[str, bytes] = {}
    taken = set[str]()
    for row in results.rows:
        page, submission = feedback_html(results, row), row.student.submission
        yield f"{FEEDBACK}/{file_name(row.student.name, taken)}.html", page
        if submission.platform.feedback:
            # Moodle splits the folder's name at its underscores.
            name = portable(submission.name).replace("_", " ")
            for_upload[submission.platform.feedback.format(name=name, id=submission.id)] = page
    if for_upload:
        yield FEEDBACK_ZIP, zipped(for_upload)


def feedback_html(results: ClassResults, row: StudentGrades) -> bytes:
    steps = {
        grade.lesson.id: next_step(grade.lesson, grade.report)
        for grade in row.grades
        if grade.piece and not grade.failure
    }
    return rendered("feedback.html", title=results.plan.title, row=row, steps=steps)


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
    pages.globals |= {"findings": findings, "marked_lines": marked_lines}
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
