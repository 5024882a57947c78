"""Committing a pass, and saying what to do when git cannot. Nothing is ever pushed."""

import glob
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from katabox.packs import Kata

from .files import is_environment
from .layout import STATE
from .settings import SETTINGS
from .workspace import Workspace, draft_folder

GIT_SECONDS = 60
MOST_REASON_LINES = 4
INIT = ["init"]
FIRST_MESSAGE = "Start a katabox workspace"
# Each would send a commit, or a part of one, to some other repository.
REDIRECTIONS = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
    "GIT_CEILING_DIRECTORIES",
)
NO_IDENTITY = re.compile(r"^Author identity unknown|^Committer identity|empty ident name", re.M)
LOCKED = re.compile(r"Unable to create '(.+\.lock)': File exists")
CHATTER = re.compile(r"hint:|warning: .*(LF|CRLF) will be replaced|The file will have its original")


class GitError(Exception):
    """Why git failed, and the commands that would mend it."""

    def __init__(self, reason: str, remedy: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.remedy = list(remedy)


def git(folder: Path, *arguments: str) -> str:
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in REDIRECTIONS and not re.fullmatch("GIT_.*_PATHSPECS", name)
    }
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=environment | {"LANGUAGE": "en"},  # Its messages are read below.
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=GIT_SECONDS,
        )
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    except OSError as error:
        raise GitError(f"git could not be started: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise GitError(f"git did not finish in {GIT_SECONDS} seconds") from None
    if done.returncode != 0:
        raise failure(f"{done.stderr}\n{done.stdout}")
    return done.stdout


def failure(said: str) -> GitError:
    if NO_IDENTITY.search(said):
        return GitError(
            "git does not know who you are, so give it your own name and address",
            [
                'git config --global user.name "Your Name"',
                'git config --global user.email "you@example.com"',
            ],
        )
    if lock := LOCKED.search(said):
        is_cmd = os.name == "nt" and "MSYSTEM" not in os.environ  # Git Bash sets it, and has rm.
        path = from_here(Path(lock[1]))
        return GitError(
            f"git found the lock file {Path(lock[1]).name}, left by a git that was stopped or is "
            "still running. Close any other git program first",
            [f'del "{Path(path)}"' if is_cmd else f"rm {quoted(path)}"],
        )
    lines = [line.strip() for line in said.splitlines() if line.strip() and not CHATTER.match(line)]
    if len(lines) > MOST_REASON_LINES:  # git's own reason comes first, and a hook's often last.
        lines = [*lines[: MOST_REASON_LINES // 2], "...", *lines[-MOST_REASON_LINES // 2 :]]
    reason = " ".join(lines).rstrip(".") or "it gave no reason, so a hook may have failed"
    return GitError(f"git refused: {reason}")


def from_here(path: Path) -> str:
    """A relative path leaves out the folders above, whose names a shell might misread."""
    try:
        return Path(os.path.relpath(path.resolve())).as_posix()
    except (ValueError, OSError):  # It is on another drive, or this folder is gone.
        return path.as_posix()


def quoted(word: str) -> str:
    """Double quotes are the only kind that bash, cmd and PowerShell all know."""
    return word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"'


def is_in_repository(folder: Path) -> bool:
    return any((parent / ".git").exists() for parent in (folder, *folder.parents))


def commit_commands(paths: Sequence[str], message: str) -> list[list[str]]:
    """Commit these paths alone, whatever else is staged."""
    return [["add", *paths], ["commit", "-m", message, *paths]]


def commit(folder: Path, paths: Sequence[str], message: str) -> bool:
    """Return False if the paths had no changes."""
    add, record = commit_commands(paths, message)
    was_added = git(folder, *add, "--verbose")
    if not (was_added or git(folder, "diff", "--cached", "--name-only", "--", *paths)):
        return False
    # Housekeeping is one more process before each verdict of `kata watch --json`.
    git(folder, "-c", "maintenance.auto=false", *record, "--quiet")
    return True


@dataclass(frozen=True)
class CommitResult:
    message: str
    remedy: Sequence[str] = ()  # Commands, each to be shown whole on a line of its own.
    is_news: bool = True

    @property
    def text(self) -> str:
        return "\n".join([self.message, *self.remedy])


def pass_message(name: str) -> str:
    return f"Pass {name}"


def commit_pass(workspace: Workspace, kata: Kata) -> CommitResult:
    """Commit the kata's folder, and say what happened. A failure leaves the pass standing."""
    root, name = workspace.root, workspace.name(kata)
    if (workspace.folder(kata) / ".git").exists():
        return CommitResult(
            f"Not committed: {name} has a git repository of its own. Commit it there."
        )
    left_out = (path.relative_to(root).as_posix() for path in environments(workspace.folder(kata)))
    paths = [name, *map(excluded, left_out)]
    try:
        commit_setup(workspace)
        is_new = commit(root, paths, pass_message(name))
    except GitError as error:
        commands = setup_commands(workspace) + commit_commands(paths, pass_message(name))
        retry = [typed(root, command) for command in commands]
        if os.environ.keys() & REDIRECTIONS:  # Plain git would go astray.
            retry = [f"kata check {name}"]
        when = "Run" if error.remedy else "When that is mended, run"
        message = f"Not committed: {error}. Your pass stands. {when}:"
        return CommitResult(message, [*error.remedy, *retry])
    return CommitResult(
        f"Committed {name}." if is_new else "Nothing new to commit.", is_news=is_new
    )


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
        if command == INIT:
            create_repository(workspace.root)
        else:
            git(workspace.root, *command)


def create_repository(root: Path) -> None:
    """`git init` takes many steps. It runs in a draft, so a kill leaves a whole .git or none."""
    try:
        with draft_folder(root / STATE / "git") as draft:
            git(draft, *INIT)
            if is_half_made(root / ".git"):
                (root / ".git").rename(root / STATE / f"half-made{draft.stem}")
            (draft / ".git").rename(root / ".git")
    except OSError as error:
        if not has_repository(root):  # Otherwise another command has just made it.
            raise GitError(f"its repository could not be made: {error.strerror}") from None


def has_repository(root: Path) -> bool:
    return is_in_repository(root.resolve()) and not is_half_made(root / ".git")


def is_half_made(folder: Path) -> bool:
    """Whether a killed `git init` left it: it lacks a part, and nothing was ever stored in it."""
    if folder.is_symlink() or not folder.is_dir():
        return False
    is_whole = all((folder / part).exists() for part in ("HEAD", "objects", "refs"))
    signs_of_use = ("index", "packed-refs", "commondir", "logs", "objects/*/*", "refs/*/*")
    return not (is_whole or any(any(folder.glob(sign)) for sign in signs_of_use))


def setup_paths(workspace: Workspace) -> list[str]:
    names = (SETTINGS, ".gitignore", *workspace.assignments)
    return [name for name in names if (workspace.root / name).exists()]


def setup_commands(workspace: Workspace) -> list[list[str]]:
    """Return what git must still do before a clone would be a workspace."""
    root, paths = workspace.root, setup_paths(workspace)
    if not has_repository(root):
        return [INIT, *commit_commands(paths, FIRST_MESSAGE)]
    try:
        git(root, "cat-file", "-e", f"HEAD:./{SETTINGS}")
    except GitError:
        return commit_commands(paths, FIRST_MESSAGE)
    return []


def commit_settings(workspace: Workspace) -> None:
    commit_setup(workspace)
    commit(workspace.root, setup_paths(workspace), "Change the workspace's assignments or settings")


def typed(root: Path, command: list[str]) -> str:
    place = [] if from_here(root) == "." else ["-C", from_here(root)]
    return " ".join(map(quoted, ["git", *place, *command]))


def adopt_passes(workspace: Workspace) -> None:
    """In a fresh clone, find the passes of release 0.1.0, which left no mark but their commit."""
    with suppress(GitError, OSError):
        for kata in workspace.started():
            history = workspace.history(kata)
            if not history.mark.exists():
                name = workspace.name(kata)
                subject = git(workspace.root, "log", "-1", "--format=%s", "--", name)
                if subject.strip() == pass_message(name):
                    history.append("pass")
        (workspace.root / STATE).mkdir(exist_ok=True)
