"""What to reteach: the mistakes that the most solutions make, and the most test files miss."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from katabox.classroom.results import Grade, Results
from katabox.feedback.report import Problem

CANNOT_RUN = "The code does not load, or lacks the right names and parameters."
ONLY_FIRST_TEST = "There is no valid test of their own."


@dataclass
class Topic:
    kata: str
    mistake: str | None  # None for wrong solutions that share only their failing example.
    rule: str | None = None
    example: Problem | None = None
    students: list[str] = field(default_factory=list)


def checked_work(results: Results) -> Iterator[tuple[str, Grade]]:
    """An untouched starter misses everything and teaches nothing, so it is not counted."""
    for place in range(len(results.plan.lessons)):
        for student, grades in results.rows:
            if (grade := grades[place]).piece and grade.piece.is_work and not grade.failure:
                yield student.name, grade


def mistakes_made(results: Results) -> list[Topic]:
    topics: dict[tuple[str, str], Topic] = {}
    for name, grade in checked_work(results):
        code, lesson = grade.report.code, grade.lesson
        if code.problems and code.problems[0].example and not code.is_unwritten:
            problem = code.problems[0]
            rule = lesson.rule_of(code.mistake).says if code.mistake else None
            kind = code.mistake or f"{problem.example} {problem.expected}"
            topic = Topic(lesson.id, code.mistake, rule, problem)
            topics.setdefault((lesson.id, kind), topic).students.append(name)
        elif code.is_broken:
            topic = Topic(lesson.id, None, example=Problem(CANNOT_RUN))
            topics.setdefault((lesson.id, CANNOT_RUN), topic).students.append(name)
    return sorted(topics.values(), key=lambda topic: (-len(topic.students), not topic.mistake))


def mistakes_missed(results: Results) -> list[Topic]:
    """A kata's mistakes that the very same students miss make one topic."""
    missing: dict[tuple[str, str], list[str]] = {}
    for name, grade in checked_work(results):
        missed = grade.report.mistakes.missed
        for mistake in missed if grade.report.tests.own else [ONLY_FIRST_TEST] * bool(missed):
            missing.setdefault((grade.lesson.id, mistake), []).append(name)
    alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for (kata_id, mistake), names in missing.items():
        alike.setdefault((kata_id, tuple(names)), []).append(mistake)
    lessons = {lesson.id: lesson for lesson in results.plan.lessons}
    topics = []
    for (kata_id, students), (first, *others) in alike.items():
        advice = None if first == ONLY_FIRST_TEST else lessons[kata_id].rule_of(first).try_with
        heading = f"{first} (and {len(others)} more)" if others else first
        topics.append(Topic(kata_id, heading, advice, students=list(students)))
    return sorted(topics, key=lambda topic: -len(topic.students))
