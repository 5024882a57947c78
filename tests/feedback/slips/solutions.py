"""Every correct solution in the repository."""

from pathlib import Path

from katabox.packs import BUILT_IN
from tests.checking import LEARNERS, work_of

MORE_SOLUTIONS = Path(__file__).parents[3] / "benchmarks" / "mutants" / "solutions"


def correct_work():
    """Yield a name for each, its kata's id, and its files."""
    for kata in BUILT_IN.katas:
        yield kata.id, kata.id, work_of(kata.id)
        if files := sorted((LEARNERS / kata.id).glob("*.py")):
            yield f"learners/{kata.id}", kata.id, {file.name: file.read_bytes() for file in files}
        for file in sorted((MORE_SOLUTIONS / kata.id).glob("*_[0-9].py")):
            yield f"{kata.id}/{file.name}", kata.id, work_of(kata.id, file.read_bytes())
