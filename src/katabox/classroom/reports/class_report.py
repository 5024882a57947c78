"""report.html, the teacher's page."""

from collections.abc import Iterator

from katabox.classroom.results import Results

from .rendering import rendered
from .reteach import mistakes_made, mistakes_missed


def report_html(results: Results) -> bytes:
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


def copies(results: Results) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yield what is alike, the students who have it, and the katas in which they do."""
    found: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for lesson in results.plan.lessons:
        pieces = {s.name: s.pieces[lesson.id] for s, _ in results.rows if lesson.id in s.pieces}
        same_tests: dict[str, list[str]] = {}
        for name, piece in pieces.items():
            if piece.is_reference:
                found.setdefault(("A copy of the reference solution", (name,)), []).append(
                    lesson.id
                )
            if piece.tests_print:
                same_tests.setdefault(piece.tests_print, []).append(name)
        for names in (names for names in same_tests.values() if len(names) > 1):
            found.setdefault(("Their own tests are the same", tuple(names)), []).append(lesson.id)
    return ((what, list(names), katas) for (what, names), katas in sorted(found.items()))
