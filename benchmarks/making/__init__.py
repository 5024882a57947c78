"""Making katas of other courses' exercises. The data is public, and is not part of katabox.

    python -m benchmarks.making FOLDER

FOLDER holds clones of exercism/python (as `exercism-python`), dodona-edu/programmeursleerling and
githubhuyang/refactory. All of their code runs under bubblewrap.
"""

from collections.abc import Collection, Sequence

from katabox.app import make
from katabox.authoring.sources import ExerciseFolder
from katabox.runners.native.isolation import bubblewrap
from katabox.runners.native.runner import Runner
from katabox.runners.native.sandboxes import ForkSource


def isolated_runner() -> Runner:
    return Runner(ForkSource(True, bubblewrap([])))


def names_in(proposal: make.Proposal) -> list[str]:
    return [inputs.name for inputs in proposal.inputs]


def made(
    runner: Runner,
    proposal: make.Proposal,
    accepted: Collection[str] = (),
    learnt: Sequence[frozenset[str]] = (),
) -> make.MadeKata:
    """It has passed the pack check, or else InputError gives the cause."""
    return runner.run(make.finish(runner.run(make.draft(proposal, accepted, learnt)))).kata


def proposed(runner: Runner, folder: ExerciseFolder, *examples: str) -> make.Proposal:
    return runner.run(make.propose(folder, make.Options(examples)))
