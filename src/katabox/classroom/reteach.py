"""What to reteach: the mistakes that the most solutions make, and the most test files miss."""

from dataclasses import dataclass, field
from itertools import product

from katabox.judge.report import Problem, Report

from .grading import Gradebook

CANNOT_RUN = "The code does not load, or lacks the right names and parameters."


@dataclass
class Topic:
    kata: str
    mistake: str | None  # None for wrong solutions that share only their failing example.
    rule: str | None = None
    example: Problem | None = None
    students: list[str] = field(default_factory=list)


def mistakes_made(book: Gradebook) -> list[Topic]:
    topics: dict[tuple[str, str], Topic] = {}
    for lesson, student in product(book.lessons, book.students):
        code = student.grades[lesson.id].report.code
        if code.problems and code.problems[0].example and not code.is_unwritten:
            problem = code.problems[0]
            rule = lesson.rule_of(code.mistake).says if code.mistake else None
            kind = code.mistake or f"{problem.example} {problem.expected}"
            topic = Topic(lesson.id, code.mistake, rule, problem)
            topics.setdefault((lesson.id, kind), topic).students.append(student.name)
        elif code.is_broken and student.grades[lesson.id].is_submitted:
            topic = Topic(lesson.id, None, example=Problem(CANNOT_RUN))
            topics.setdefault((lesson.id, CANNOT_RUN), topic).students.append(student.name)
    return sorted(topics.values(), key=lambda topic: (-len(topic.students), not topic.mistake))


def mistakes_missed(book: Gradebook) -> list[Topic]:
    """A kata's mistakes that the very same students miss make one topic."""
    topics = []
    for lesson in book.lessons:
        by_students: dict[tuple[str, ...], list[str]] = {}
        for mistake in lesson.mistakes_to_catch:
            names = (s.name for s in book.students if misses(s.grades[lesson.id].report, mistake))
            by_students.setdefault(tuple(names), []).append(mistake)
        for students, mistakes in by_students.items():
            advice = lesson.rule_of(mistakes[0]).try_with if len(mistakes) == 1 else None
            topics.append(Topic(lesson.id, "; ".join(mistakes), advice, students=list(students)))
    return sorted((t for t in topics if t.students), key=lambda topic: -len(topic.students))


def misses(report: Report, mistake: str) -> bool:
    """An untouched starter misses everything and teaches nothing, so it is not counted."""
    return mistake in report.mistakes.missed and bool(report.tests.own or report.code.cases_right)
