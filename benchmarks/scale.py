from collections.abc import Iterator
from pathlib import Path

from .grading import graded, make_class
from .measuring import HEADING, Row, growth


def rows(scratch: Path) -> Iterator[Row]:
    yield from HEADING
    small = graded(make_class(scratch / "small", 30))
    large = graded(make_class(scratch / "large", 300))
    assert not small.failing and not large.failing
    yield growth("300 students by 10 katas", "s", large.seconds, small.seconds, "about 10x")
    yield growth("Its memory", "MB", large.megabytes, small.megabytes, "only the reports")
