"""What making a kata asks of a sandbox: many variants of one solution, run on many cases."""

from typing import NamedTuple


class SurveyBench(NamedTuple):
    """Holds no solution, so a student's may run where the teacher's has never been."""

    module: str
    is_program: bool
    files: dict[str, bytes]
    ignore: tuple[str, ...] = ()


class RunVariants(NamedTuple):
    """A step's subject is the variant's number, and then the case's."""

    sources: tuple[str, ...]
    cases: tuple[str, ...]
    most_steps: tuple[float, ...]  # For each case.
    names: tuple[str, ...]
    prints: tuple[str, ...]
    seconds: float  # For each case.
    gives_up: bool  # Leave a variant at its first accident.


class Surveyed(NamedTuple):
    """What one variant did. An observation is empty if the case ended in an accident."""

    observations: tuple[str, ...]
    steps: tuple[int, ...]
    printed: tuple[int, ...]  # For each case, the first line that printed, or 0.
