"""Committing a pass, and saying what to do when git cannot."""

import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from katabox.packs import Kata
from katabox.workspace.files import is_environment
from katabox.workspace.git import (
    REDIRECTIONS,
    GitError,
    commit,
    commit_commands,
    from_here,
    git,
    is_in_repository,
    quoted,
)
from katabox.workspace.layout import STATE
from katabox.workspace.settings import SETTINGS
from katabox.workspace.workspace import Workspace

FIRST_MESSAGE = "Start a katabox workspace"


@dataclass(frozen=True)
class Outcome:
    message: str
    remedy: Sequence[str] = ()  # Commands, each to be shown whole on a line of its own.
    is_news: bool = True

    @property
    def text(self) -> str:
        return "\n".join([self.message, *self.remedy])


def pass_message(kata: Kata) -> str:
    return f"Pass {kata.id}"


def commit_pass(workspace: Workspace, kata: Kata) -> Outcome:
    """Commit the kata's folder, and say what happened. A failure leaves the pass standing."""
    root = workspace.root
    if (workspace.folder(kata) / ".git").exists():
        return Outcome(
            f"Not committed: {kata.id} has a git repository of its own. Commit it there."
        )
    left_out = (path.relative_to(root).as_posix() for path in environments(workspace.folder(kata)))
    paths = [kata.id, *map(excluded, left_out)]
    try:
        commit_setup(workspace)
        is_new = commit(root, paths, pass_message(kata))
    except GitError as error:
        commands = setup_commands(workspace) + commit_commands(paths, pass_message(kata))
        retry = [typed(root, command) for command in commands]
        if any(name in os.environ for name in REDIRECTIONS):  # Plain git would go astray.
            retry = [f"kata check {kata.id}"]
        when = "Run" if error.remedy else "When that is mended, run"
        message = f"Not committed: {error}. Your pass stands. {when}:"
        return Outcome(message, [*error.remedy, *retry])
    return Outcome(f"Committed {kata.id}." if is_new else "Nothing new to commit.", is_news=is_new)


def excluded(folder: str) -> str:
    """Make it a pattern from its first slash on: git refuses even to exclude an ignored name."""
    return f":(exclude){glob.escape(folder).replace('/', '[/]', 1)}/*"


def environments(folder: Path) -> Iterator[Path]:
    for parent, folders, _ in os.walk(folder):
        found = [name for name in folders if is_environment(Path(parent, name))]
        folders[:] = set(folders) - set(found)
        yield from (Path(parent, name) for name in sorted(found))


@cache
def commit_setup(workspace: Workspace) -> None:
    """Once this has worked, `kata watch` need not ask git again."""
    for command in setup_commands(workspace):
        git(workspace.root, *command)


def setup_commands(workspace: Workspace) -> list[list[str]]:
    """Return what git must still do before a clone would be a workspace."""
    root = workspace.root
    names = (SETTINGS, ".gitignore", workspace.assignment)
    paths = [name for name in names if name and (root / name).exists()]
    if not is_in_repository(root.resolve()):
        return [["init"], *commit_commands(paths, FIRST_MESSAGE)]
    try:
        git(root, "cat-file", "-e", f"HEAD:./{SETTINGS}")
    except GitError:
        return commit_commands(paths, FIRST_MESSAGE)
    return []


def typed(root: Path, command: list[str]) -> str:
    place = [] if from_here(root) == "." else ["-C", from_here(root)]
    return " ".join(map(quoted, ["git", *place, *command]))


def adopt_passes(workspace: Workspace) -> None:
    """In a fresh clone, find the passes of release 0.1.0, which left no mark but their commit."""
    with suppress(GitError, OSError):
        for kata in workspace.started():
            history = workspace.history(kata)
            if not history.mark.exists():
                subject = git(workspace.root, "log", "-1", "--format=%s", "--", kata.id)
                if subject.strip() == pass_message(kata):
                    history.append("pass")
        (workspace.root / STATE).mkdir(exist_ok=True)
