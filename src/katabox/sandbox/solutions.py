"""Running cases on a kata's own solutions: the reference, a mistake, or the starter."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from katabox.errors import KataFaultError
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import ErrorInfo
from katabox.protocol.observations import Seen, is_test, written
from katabox.protocol.values import floats_in, is_tiny
from katabox.protocol.work import LEARNERS_FOLDER

from .cases import Implementation, silence_prompts
from .channel import Channel
from .errors import error_info_of
from .guards import Guards
from .scratch import may_write, restore


class Solutions:
    def __init__(self, lesson: Lesson, channel: Channel) -> None:
        self.lesson, self.channel = lesson, channel
        self.folder = os.path.join(os.getcwd(), LEARNERS_FOLDER)
        os.mkdir(self.folder)
        restore(self.folder, lesson.given_files)
        sys.path.insert(0, self.folder)
        texts = [lesson.solution, lesson.exercise_source, lesson.statement]
        sources = [*(t.encode() for t in texts), *lesson.given_files.values()]
        self.may_write = may_write(sources)
        uses_random = any(b"random" in s for s in [sources[0], *sources[3:]]) or lesson.hidden_files
        self.guards = Guards(self.folder, channel, uses_random=bool(uses_random))
        self.prepare: Callable[[], None] = self.guards.reset  # Runs before each case.
        silence_prompts()

    def begin_step(self) -> None:
        self.channel.kata_step(self.lesson.id)
        self.guards.reset()

    def with_solution(self, source: str) -> Lesson:
        variant = replace(self.lesson, solution=source)
        vars(variant).update(vars(self.lesson), solution=source)  # Its exercise is loaded already.
        return variant

    def describe(self, error: BaseException) -> ErrorInfo:
        return error_info_of(error, self.folder)

    def passing_tests(self, listed: Sequence[str]) -> dict[str, list[Seen]]:
        """Return the teacher's tests that count, in their own order."""
        for file in self.lesson.exercise.tests:
            if file not in self.lesson.hidden_files:
                raise KataFaultError(f"tests/{file} is missing")
        dropped = set(self.lesson.exercise.dropped)
        tests = self.tested(self.lesson, lambda test: test not in dropped)
        for test, (seen,) in tests.items():
            if info := seen.error_info:
                raise KataFaultError(f"the solution fails {test}: {info.error}: {info.message}")
        for test in listed:
            if test not in tests or not tests[test][0].value:
                raise KataFaultError(f"a case names {test}, which is skipped or is not in `tests`")
        return {test: seen for test, seen in tests.items() if seen[0].value}

    def tested(self, lesson: Lesson, is_wanted: Callable[[str], bool]) -> dict[str, list[Seen]]:
        if not lesson.exercise.tests:
            return {}
        from .suite import Suite, UncollectedTestsError, seen_of

        found: dict[str, list[Seen]] = {}

        def begin(test: str) -> None:
            if lesson is self.lesson:  # The limit is for each test, as it is on a learner's code.
                self.channel.kata_step(test)
            self.prepare()

        try:
            Suite(self.folder, lesson.terms).run(
                lesson.given_files | {lesson.code_file: lesson.solution.encode()},
                is_wanted,
                begin,
                lambda test, ended: found.update({test: [seen_of(ended, self.describe)]}),
            )
        except UncollectedTestsError as error:
            info = self.describe(error.__cause__ or error)
            cause = f": {info.error}: {info.message}" if error.__cause__ else ""
            raise KataFaultError(f"tests/{error} does not load{cause}") from None
        return found

    def seen(self, lesson: Lesson, cases: Sequence[str]) -> list[list[Seen]]:
        """Return what this lesson's solution does on each case."""
        wanted = set(filter(is_test, cases))
        tests = self.tested(lesson, wanted.__contains__) if wanted else {}
        self.tidy()
        solution = Implementation(lesson.module(), lesson.exercise.names, lesson.terms)

        def seen_in(case: str) -> list[Seen]:
            if case in wanted:
                return tests.get(case, [Seen(False)])
            self.prepare()
            self.tidy()
            return solution.run(case)

        return list(map(seen_in, cases))

    def tidy(self) -> None:
        if self.may_write:
            restore(self.folder, self.lesson.given_files)

    def answers(self, cases: Sequence[str]) -> tuple[str, ...]:
        """Return the reference's observations, with 0 for what only rounding keeps from being 0."""
        found = self.seen(self.lesson, cases)
        observations = list(map(written, found))
        for number, observation in enumerate(observations):
            if "e-" in observation and any(
                is_tiny(value) for seen in found[number] for value in floats_in(seen.value)
            ):
                observations[number] = written(self.without_noise(cases[number], found[number]))
        return tuple(observations)

    def without_noise(self, case: str, lines: list[Seen]) -> list[Seen]:
        from .noise import without_noise

        return without_noise(
            self.lesson.solution, case, lines, lambda s, c: self.seen(self.with_solution(s), [c])[0]
        )
