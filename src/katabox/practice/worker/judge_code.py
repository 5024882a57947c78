"""The worker that compares a learner's code with the reference, case by case."""

import os
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from katabox.practice.cases import Difference, Implementation, Seen, is_only_the_type, lines_of
from katabox.practice.values import NOT_PLAIN, same_value

from . import STRAY_OUTPUT_MARK
from .channel import Channel
from .guards import ACCIDENTS
from .interface import interface_problems
from .serving import IMPORT_SECONDS, KATA_SECONDS, Bench, Request, serve

SAME_MISTAKE_SHARE = 0.8


def main() -> None:
    serve(Channel(), lambda bench: CodeJudge(bench).judge)


class CodeJudge:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.lesson, self.channel = bench, bench.lesson, bench.channel
        self.names = self.lesson.exercise.names
        self.reference = self.implementation(None)
        self.seconds = 0.0

    def implementation(self, mistake: str | None) -> Implementation:
        return Implementation(self.lesson.module(mistake), self.names)

    def judge(self, request: Request) -> dict[str, Any]:
        """Run every case, or after an accident the written ones from `resume` on."""
        self.seconds, resume = request["seconds"], request["resume"]
        self.channel.step(KATA_SECONDS, kata=self.lesson.id)
        self.cases = self.lesson.written_cases if resume else self.lesson.all_cases()
        self.expected = [self.expect(lines_of(case)) for case in self.cases]
        try:
            module = self.load()
        except BaseException as error:
            return {"accident": self.accident(error)}
        self.channel.send(interface=interface_problems(self.lesson, module))
        self.bench.guards.output.first_place = None
        os.write(2, STRAY_OUTPUT_MARK)
        try:
            wrong = self.run_cases(Implementation(module, self.names, ACCIDENTS), resume)
            self.channel.send(printed=self.bench.guards.output.first_place)
            if wrong and not resume:
                self.channel.send(failure=self.shown_failure(wrong))
        except BaseException as error:
            return {"accident": self.accident(error)}
        return {"mistake": self.diagnosis(wrong) if wrong and not resume else None}

    def expect(self, lines: Sequence[str]) -> list[Seen]:
        self.bench.guards.reset()
        return self.reference.run(lines)

    def load(self) -> ModuleType:
        self.channel.step(IMPORT_SECONDS, loading=self.lesson.code_file)
        self.bench.guards.reset()
        self.bench.files.forget()
        return import_module(self.lesson.id)

    def accident(self, error: BaseException) -> dict[str, str | None]:
        return {"cause": self.bench.guards.describe(error), "place": self.bench.guards.place(error)}

    def attempt(
        self, solution: Implementation, lines: Sequence[str], expected: Sequence[Seen], **step: int
    ) -> Difference | None:
        self.channel.step(self.seconds, case="\n".join(lines), **step)
        self.bench.guards.reset()
        return solution.difference(lines, expected)

    def run_cases(self, learner: Implementation, first: int) -> dict[int, Difference]:
        written = len(self.lesson.written_cases)
        order = list(range(first, len(self.cases)))
        if not first:
            order += range(written)  # Again at the end, to notice answers that drift.
        wrong: dict[int, Difference] = {}
        for index in (index for index in order if index not in wrong):
            lines, expected = lines_of(self.cases[index]), self.expected[index]
            if difference := self.attempt(learner, lines, expected, index=index):
                wrong[index] = difference
            if index < written:
                self.channel.send(written=index, wrong=difference and self.failure(difference))
        return wrong

    def failure(self, difference: Difference, cause: str = "") -> dict[str, Any]:
        expected, actual, guards = difference.expected[-1], difference.actual, self.bench.guards
        wanted = str(expected) if expected.error or expected.value is not NOT_PLAIN else "no error"
        got = guards.describe(actual.error) if actual.error else actual.text
        if isinstance(actual.error, NotImplementedError):
            cause = "unwritten"
        elif actual.changed:
            cause = "changed"
            wanted, got = f"it is still {actual.changed[0]}", f"it is now {actual.changed[1]}"
        elif actual.text.startswith("<bound method"):
            cause = "method"
        elif actual.value is None and expected.value is not NOT_PLAIN:
            cause = cause or "none"
        elif is_only_the_type(expected, actual):
            cause = cause or "type"
        return {
            "cause": cause or ("error" if actual.error else "answer"),
            "example": difference.example,
            "expected": wanted,
            "actual": got,
            "as_test": difference.as_test(),
            "place": actual.error and guards.place(actual.error),
        }

    def shown_failure(self, wrong: dict[int, Difference]) -> dict[str, Any]:
        """Choose the shortest failure; for code that is not written yet, simply the first."""
        first = wrong[min(wrong)]
        if isinstance(first.actual.error, NotImplementedError):
            return self.failure(first)
        index = min(wrong, key=lambda index: len("\n".join(essential_lines(wrong[index]))))
        return self.reproduced(index, wrong[index])

    def reproduced(self, index: int, difference: Difference) -> dict[str, Any]:
        """Return the failure in a form that also fails on its own, in a test."""
        for lines in (essential_lines(difference), difference.lines):
            if alone := self.afresh(lines):
                return self.failure(alone)
        earlier = [index, index - 1, *range(min(index, 6))]
        for before in earlier:
            if together := self.afresh([*lines_of(self.cases[before]), *difference.lines]):
                return self.failure(together, "state")
        return self.failure(difference, "state")

    def afresh(self, lines: Sequence[str]) -> Difference | None:
        learner = Implementation(self.load(), self.names, ACCIDENTS)
        return self.attempt(learner, lines, self.expect(lines))

    def diagnosis(self, wrong: dict[int, Difference]) -> str | None:
        """Return the named mistake that goes wrong in nearly the same places and ways."""
        likeness = {name: self.likeness(name, wrong) for name in self.lesson.mistakes}
        closest = max(likeness, key=likeness.__getitem__, default=None)
        return closest if closest and likeness[closest] >= SAME_MISTAKE_SHARE else None

    def likeness(self, mistake: str, wrong: dict[int, Difference]) -> float:
        self.channel.step(IMPORT_SECONDS, diagnosing=mistake)
        try:
            solution, alike, unlike = self.implementation(mistake), 0, 0
        except Exception:  # `kata pack check` reports it; it must not cost a learner their verdict.
            return 0
        for index in [*wrong, *(index for index in range(len(self.cases)) if index not in wrong)]:
            self.bench.guards.reset()
            theirs = solution.difference(lines_of(self.cases[index]), self.expected[index])
            if theirs and index in wrong and is_alike(theirs, wrong[index]):
                alike += 1
            elif theirs or index in wrong:
                unlike += 1
            if unlike > len(wrong) / 4:
                return 0
        return alike / (alike + unlike)


def essential_lines(difference: Difference) -> list[str]:
    """Leave out the earlier lines that only looked at something."""
    earlier = zip(difference.lines[:-1], difference.expected, strict=False)
    actions = [line for line, seen in earlier if seen.value is NOT_PLAIN]
    return [*actions, difference.lines[-1]]


def is_alike(one: Difference, other: Difference) -> bool:
    if len(one.lines) != len(other.lines) or bool(one.actual.error) != bool(other.actual.error):
        return False
    if one.actual.changed or other.actual.changed:
        return bool(one.actual.changed and other.actual.changed)
    return bool(one.actual.error) or same_value(one.actual.value, other.actual.value)
