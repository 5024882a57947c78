"""Made katas against real students' programs, from the National University of Singapore."""

import ast
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from statistics import mean
from zipfile import ZipFile

from katabox.app import make
from katabox.authoring.draft import evidence_for
from katabox.authoring.weakest import weakest_files
from katabox.feedback.checker import check_code
from katabox.feedback.report import PASSED
from katabox.judge.answer_key import AnswerKey
from katabox.packs.lesson import lesson_of
from katabox.runners.native.runner import Runner

from . import made, names_in, proposed

QUESTIONS, LEARNT_FROM = range(1, 6), 30
Cases = frozenset[str]


class Question:
    def __init__(self, archive: Path, number: int, runner: Runner) -> None:
        self.number, self.runner = number, runner
        with ZipFile(archive) as data:
            top = f"data/question_{number}/"
            names = sorted(name for name in data.namelist() if name.startswith(top))
            self.texts = {name.removeprefix(top): data.read(name).decode() for name in names}
        self.shared = self.texts.get("code/global.py", "") + "\n"  # The course ran it first.
        files = {
            "solution.py": self.texts["code/reference/reference.py"],
            "test_q.py": self.tests(),
        }
        (folder,) = make.exercises_in({name: text.encode() for name, text in files.items()})
        self.proposal = proposed(runner, folder)

    def under(self, prefix: str) -> dict[str, str]:
        found = {n: t for n, t in self.texts.items() if n.startswith(prefix) and "." in n}
        return {name.rpartition("/")[2]: text for name, text in found.items()}

    def tests(self) -> str:
        """The course's inputs and outputs, as the test file that a teacher would have."""
        pairs = zip(
            self.under("ans/input").values(), self.under("ans/output").values(), strict=True
        )
        tests = [
            f"def test_{n}():\n    assert {i.strip()} == {o.strip()}"
            for n, (i, o) in enumerate(pairs)
        ]
        names = re.findall(r"def (\w+)", self.texts["code/reference/reference.py"])
        return "\n".join([f"from question import {', '.join(names)}", self.shared, *tests])

    def programs(self, label: str) -> dict[str, str]:
        return {name: self.shared + text for name, text in self.under(f"code/{label}/").items()}

    def failures(self, label: str) -> dict[str, Cases]:
        """The inputs that each program gets wrong, once those proposed are accepted."""
        programs = self.programs(label)
        sources = list(dict.fromkeys(map(normal, programs.values())))
        asking = self.proposal.survey.failures(sources, self.answers, are_mutants=False)
        wrong = dict(zip(sources, self.runner.run(asking), strict=True))
        return {name: wrong[normal(text)] or frozenset() for name, text in programs.items()}

    @cached_property
    def answers(self) -> dict:
        return evidence_for(self.proposal, self.proposal.inputs).answers

    def failing_verdict(self, programs: dict[str, str], kata: make.MadeKata) -> dict[str, str]:
        """Return the first problem of each program that fails the real code verdict."""
        key, problems = AnswerKey(lesson_of(kata)), {}
        for source in dict.fromkeys(map(normal, programs.values())):
            verdict = self.runner.run(check_code(key, source, explained=False))
            if verdict.status != PASSED:
                first = verdict.problems[0]
                problems[source] = f"{first.message!s} {first.example or ''}"
        return {
            n: problems[normal(text)] for n, text in programs.items() if normal(text) in problems
        }

    def kata(self, *, with_inputs: bool = True, learnt: list[Cases] = ()) -> make.MadeKata:
        return made(self.runner, self.proposal, names_in(self.proposal) * with_inputs, learnt)

    @cached_property
    def subtle(self) -> dict[str, Cases]:
        """The wrong programs that are right on over half of the inputs."""
        found = self.failures("wrong")
        return {name: w for name, w in found.items() if 0 < 2 * len(w) < len(self.answers)}

    def caught(self, kata: make.MadeKata, bugs: dict[str, Cases]) -> tuple[float, int]:
        """Return how many of the bugs the weakest passing tests catch, and the mistakes' count."""
        _, cases, mistakes = self.runner.run(make.overview_of(kata))
        catchers = {each.name: [cases[place] for place in each.caught_by] for each in mistakes}
        files = weakest_files(catchers, Random(self.number))
        return mean(sum(not w.isdisjoint(file) for w in bugs.values()) for file in files), len(
            mistakes
        )

    def after_learning(self) -> tuple[make.MadeKata, dict[str, Cases]]:
        """Learn from some wrong programs, and return the subtle bugs of the others."""
        wrong = self.programs("wrong")
        seen = Random(self.number).sample(sorted(wrong), LEARNT_FROM)
        attempts = [wrong[name].encode() for name in seen]
        learnt = self.runner.run(make.learn_from(self.proposal, names_in(self.proposal), attempts))
        return self.kata(learnt=learnt), {n: w for n, w in self.subtle.items() if n not in seen}


def normal(source: str) -> str:
    """Programs that differ only in layout and comments are run once."""
    with suppress(SyntaxError):
        return ast.unparse(ast.parse(source))
    return source
