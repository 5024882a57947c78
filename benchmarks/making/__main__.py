"""Print the figures for making katas, what each exercise became, and each program that fails."""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from katabox.authoring.sources import ExerciseFolder
from katabox.authoring.survey import Survey
from katabox.errors import InputError
from katabox.exercise import call
from katabox.feedback.checker import check
from katabox.judge.answer_key import AnswerKey
from katabox.packs import BUILT_IN, Kata
from katabox.packs.lesson import lesson_of
from katabox.protocol.survey import SurveyBench
from katabox.runners.native.runner import Runner

from . import __doc__ as about
from . import isolated_runner, made, names_in, proposed
from .courses import FEW, exercism, scripts
from .singapore import QUESTIONS, Question

SEARCH = """\
def search(x, seq):
    for i in range(len(seq)):
        if x <= seq[i]:
            return i
    return len(seq)
"""
CALLS = ["search(7, [1, 5, 10])", "search(-5, (-1, 5, 10))", "search(3, [])"]


def size_of(kata: Kata) -> str:
    lesson = lesson_of(kata)
    return f"{len(lesson.all_cases())} cases and {len(lesson.mistakes_to_catch)} mistakes"


def count_made(title: str, makers: Iterable[tuple[str, Callable[[], Kata]]]) -> None:
    total = refused = 0
    for name, maker in makers:
        total += 1
        try:
            print(f"  {name}: {size_of(maker())}", flush=True)
        except InputError as error:
            refused += 1
            print(f"  {name}: REFUSED: {error}", flush=True)
    print(f"{title}: {total - refused} of {total} made, and pass the pack check")


def measure_exercism(options: argparse.Namespace, runner: Runner) -> None:
    def maker(folder: ExerciseFolder) -> Kata:
        proposal = proposed(runner, folder)
        return made(runner, proposal, names_in(proposal) * options.proposed)

    folders = [f for f in exercism(options.folder / "exercism-python") if options.wants(f.name)]
    count_made("Exercism", ((each.name, partial(maker, each)) for each in folders))


def measure_scripts(options: argparse.Namespace, runner: Runner) -> None:
    def maker(folder: ExerciseFolder, lines: list[str]) -> Kata:
        proposal = proposed(runner, folder, *first_runs(runner, folder, lines))
        return made(runner, proposal, names_in(proposal) * options.proposed)

    found = scripts(options.folder / "programmeursleerling")
    count_made(
        "Scripts",
        ((f.name, partial(maker, f, lines)) for f, lines in found if options.wants(f.name)),
    )


def first_runs(runner: Runner, folder: ExerciseFolder, lines: list[str]) -> list[str]:
    """The course keeps many runs in one file, so each example is as many lines as are read."""
    survey, examples = Survey(SurveyBench("script", True, {}), ("run",)), []
    while lines and len(examples) < FEW:
        for size in range(1, min(len(lines), 60) + 1):
            asking = survey.answers(
                folder.files["solution.py"].decode(), [call("run", *lines[:size])]
            )
            result = runner.run(asking)
            if not isinstance(result, dict) or not next(iter(result.values())).last.raised:
                break
        examples.append("\n".join(lines[:size]))
        lines = lines[size:] if isinstance(result, dict) else []
        if not isinstance(result, dict) and len(examples) > 1:
            examples.pop()  # Too slow: a teacher would not choose it.
    return examples


def questions(options: argparse.Namespace, runner: Runner) -> Iterable[Question]:
    archive = options.folder / "refactory" / "data.zip"
    return (Question(archive, n, runner) for n in QUESTIONS if options.wants(str(n)))


def measure_fairness(options: argparse.Namespace, runner: Runner) -> None:
    for question in questions(options, runner):
        accepted = question.programs("correct")
        failing = question.failing_verdict(accepted, question.kata(with_inputs=False))
        # Only a program that differs from the solution on some input can fail on it.
        differing = {n: accepted[n] for n, wrong in question.failures("correct").items() if wrong}
        more = question.failing_verdict(differing, question.kata())
        for name, problem in [*failing.items(), *more.items()]:
            print(f"  {name}: {' '.join(problem.split())[:150]}")
        print(
            f"Question {question.number}: of {len(accepted)} accepted programs, {len(failing)} "
            f"fail with the examples, and {len(more)} with the proposed inputs",
            flush=True,
        )


def measure_bugs(options: argparse.Namespace, runner: Runner) -> None:
    rows = []
    for question in questions(options, runner):
        alone = question.caught(question.kata(), question.subtle)
        kata, others = question.after_learning()
        rows.append(
            (alone[0], len(question.subtle), *question.caught(kata, others)[:1], len(others))
        )
        counts = alone[1], len(lesson_of(kata).mistakes)
        print(f"Question {question.number}: {shares(*rows[-1])}; mistakes: {counts}", flush=True)
    print(f"All: {shares(*map(sum, zip(*rows, strict=True)))}")


def shares(alone: float, bugs: int, learnt: float, others: int) -> str:
    return (
        f"{alone / (bugs or 1):.1%} of {bugs} subtle bugs caught, "
        f"and {learnt / (others or 1):.1%} of {others} after learning"
    )


def seconds(command: list[str], folder: str) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, check=False)
    return perf_counter() - started


def check_time(kata: Kata, runner: Runner) -> str:
    lesson, times = lesson_of(kata), []
    for _ in range(9):
        started = perf_counter()
        runner.run(check(AnswerKey(lesson), lesson.supplied_work(lesson.solution)))
        times.append(perf_counter() - started)
    return f"Checking {kata.id}, with {size_of(kata)}, takes {median(times) * 1000:.0f} ms"


def measure_speed(options: argparse.Namespace, runner: Runner) -> None:
    """The solution here is our own, so it needs no isolation."""
    with TemporaryDirectory() as folder:
        Path(folder, "search.py").write_text(SEARCH)
        Path(folder, "test_one.py").write_text("def test_one():\n    assert True\n")
        making = ["katabox", "make", "search.py", "--inputs", "proposed"]
        making += [word for each in CALLS for word in ("--example", each)]
        ratios = [
            seconds([*making, "--pack", f"pack{turn}"], folder) / seconds(["pytest", "-q"], folder)
            for turn in range(5)
        ]
        for kata in (Kata(Path(folder, "pack0", "search")), BUILT_IN.find("rotate_left")):
            print(check_time(kata, runner))
    print(f"Making one function takes {median(ratios):.1f} cold pytest runs")


PARTS = {
    "exercism": measure_exercism,
    "scripts": measure_scripts,
    "fairness": measure_fairness,
    "bugs": measure_bugs,
    "speed": measure_speed,
}
parser = argparse.ArgumentParser(prog="python -m benchmarks.making", description=about)
parser.add_argument("folder", type=Path)
parser.add_argument("--part", action="append", choices=PARTS, help="the default is all of them")
parser.add_argument("--only", nargs="+", default=[], help="exercises, or questions, by name")
parser.add_argument("--proposed", action="store_true", help="accept the courses' proposed inputs")
options = parser.parse_args()
options.wants = lambda name: not options.only or name in options.only
with isolated_runner() as runner:
    for part in options.part or PARTS:
        PARTS[part](options, runner)
