"""How many mutants the weakest passing tests of a kata catch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from statistics import mean

from katabox.authoring.mutants import BEGINNERS_KINDS, mutants_of
from katabox.authoring.weakest import weakest_files
from katabox.packs import BUILT_IN
from katabox.packs.lesson import dedented, lesson_of, module_from
from katabox.sandbox.step_meter import OutOfSteps

from .running import Assert, Program, failing

SOLUTIONS = Path(__file__).parent / "solutions"
OTHER_SEEDS = 3


@dataclass(frozen=True)
class WrongMutant:
    change: str
    shown_by: Assert
    passes_the_cases: bool
    caught_by: list[bool]
    """For each of the weakest test files, whether it fails on this mutant."""


class Trial:
    """One kata's cases, the reference's answers, and the weakest test files that pass."""

    def __init__(self, kata_id: str, *, wider: bool = True) -> None:
        self.lesson = lesson_of(BUILT_IN.find(kata_id))
        self.folder = SOLUTIONS / kata_id
        self.cases = dict.fromkeys(self.lesson.all_cases())
        reference = self.program(self.lesson.solution)
        every_case = [*self.cases, *(self.wider_cases() if wider else ())]
        self.expected = {case: reference.run(case) for case in every_case}

    def program(self, source: str) -> Program:
        return Program(source, self.lesson.exercise.names, is_script=self.lesson.is_program)

    def wider_cases(self) -> Iterator[str]:
        """The kata's generator with other seeds, and what `wider.py` adds to that."""
        generators = [self.lesson.exercise.generate] * OTHER_SEEDS
        if (path := self.folder / "wider.py").exists():
            generators.append(module_from(path.read_text("utf-8"), "wider").generate)
        for seed, generate in enumerate(generators):
            yield from map(dedented, generate(Random(seed)))

    def failures(
        self, program: Program, cases: Iterable[str], limits: dict[str, int] | None = None
    ) -> Iterator[Assert]:
        for case in cases:
            actual = program.run(case, limits[case]) if limits else program.run(case)
            if actual != self.expected[case]:
                yield from failing(case, self.expected[case], actual)

    @cached_property
    def catchers(self) -> dict[str, list[Assert]]:
        """For each mistake that tests must catch, the asserts that do."""
        return {
            name: list(self.failures(self.program(self.lesson.source(name)), self.expected))
            for name in self.lesson.mistakes_to_catch
        }

    @cached_property
    def test_files(self) -> list[list[Assert]]:
        return weakest_files(self.catchers, Random(self.lesson.id))

    def solutions(self, group: str) -> dict[str, str]:
        """Return the sources of the `choosing` or of the `held_out` solutions, by name."""
        paths = sorted(self.folder.glob(f"{group}*.py"))
        return {path.stem: path.read_text("utf-8") for path in paths}

    def wrong_mutants(self, group: str) -> Iterator[WrongMutant]:
        """Yield the mutants that load, and that some input tells from the reference."""
        tested = list(dict.fromkeys(each.case for file in self.test_files for each in file))
        for name, source in self.solutions(group).items():
            limits = self.step_limits(name, source)
            for mutant in (m for m in mutants_of(source) if m.kind not in BEGINNERS_KINDS):
                try:
                    program = self.program(mutant.source)
                except (Exception, OutOfSteps):
                    continue
                if first := next(self.failures(program, self.expected, limits), None):
                    failed = set(self.failures(program, tested, limits))
                    caught_by = [not failed.isdisjoint(file) for file in self.test_files]
                    change = f"{name} {mutant.change}"
                    yield WrongMutant(change, first, first.case not in self.cases, caught_by)

    def step_limits(self, name: str, source: str) -> dict[str, int]:
        """Allow a mutant several times its solution's steps, having checked that solution."""
        program, limits = self.program(source), {}
        for case in self.expected:
            if wrong := next(self.failures(program, [case]), None):
                raise ValueError(f"{self.lesson.id}/{name}.py is wrong on {wrong}")
            limits[case] = 5 * program.meter.steps + 200
        return limits


def shares_caught(mutants: list[WrongMutant]) -> list[float]:
    """Return the share of these mutants that each test file catches."""
    return [mean(column) for column in zip(*(each.caught_by for each in mutants), strict=True)]
