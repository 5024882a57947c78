"""The little that katabox asks of git. It commits named paths, and never pushes."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

GIT_SECONDS = 60
MOST_REASON_LINES = 4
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
