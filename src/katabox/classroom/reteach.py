"""What to reteach: the mistakes that the most solutions make, and the most test files miss."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from katabox.practice.lesson import Lesson
from katabox.practice.report import Problem, Report

from .grading import Gradebook


@dataclass
class Topic:
    kata: str
    mistake: str | None  # None for wrong solutions that share only their failing example.
    rule: str | None = None
    example: Problem | None = None
    students: list[str] = field(default_factory=list)


def attempts(book: Gradebook) -> Iterator[tuple[Lesson, str, Report]]:
    for lesson in book.lessons:
        for student in book.students:
            yield lesson, student.name, student.grades[lesson.id].report


def mistakes_made(book: Gradebook) -> list[Topic]:
    topics: dict[tuple[str, str], Topic] = {}
    for lesson, name, report in attempts(book):
        code = report.code
        if code.problems and code.problems[0].example and not code.is_unwritten:
            problem = code.problems[0]
            rule = lesson.rule_of(code.mistake).says if code.mistake else None
            kind = code.mistake or f"{problem.example} {problem.expected}"
            topic = Topic(lesson.id, code.mistake, rule, problem)
            topics.setdefault((lesson.id, kind), topic).students.append(name)
    return sorted(topics.values(), key=lambda topic: (-len(topic.students), not topic.mistake))


def mistakes_missed(book: Gradebook) -> list[Topic]:
    """An untouched starter misses everything and teaches nothing, so it is not counted."""
    topics: dict[tuple[str, str], Topic] = {}
    for lesson, name, report in attempts(book):
        is_attempted = report.tests.own or report.code.cases_right
        for mistake in report.mistakes.missed if is_attempted else ():
            topic = Topic(lesson.id, mistake, lesson.rule_of(mistake).try_with)
            topics.setdefault((lesson.id, mistake), topic).students.append(name)
    return sorted(topics.values(), key=lambda topic: -len(topic.students))
