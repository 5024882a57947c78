"""The little that katabox asks of git. It commits named paths, and never pushes."""

import subprocess
from pathlib import Path

GIT_SECONDS = 60
IDENTITY_ADVICE = (
    "git does not know who you are. Tell it once, with "
    '`git config --global user.name "Your Name"` and '
    "`git config --global user.email you@example.com`"
)


class GitError(Exception):
    pass


def git(folder: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=GIT_SECONDS,
        )
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    except subprocess.TimeoutExpired:
        raise GitError(f"git did not finish in {GIT_SECONDS} seconds") from None
    if done.returncode == 0:
        return done.stdout
    if "user.email" in done.stderr or "ident name" in done.stderr:
        raise GitError(IDENTITY_ADVICE)
    said = (done.stderr + done.stdout).strip().partition("\n")[0].rstrip(".")
    raise GitError(f"git refused: {said or 'a hook may have failed'}")


def is_in_repository(folder: Path) -> bool:
    return any((parent / ".git").exists() for parent in (folder, *folder.parents))


def commit(folder: Path, paths: list[str], message: str) -> bool:
    """Commit these paths alone, whatever else is staged. Return False if they had no changes."""
    if not git(folder, "status", "--porcelain", "--untracked-files=all", "--", *paths):
        return False
    git(folder, "add", "--all", "--", *paths)
    git(folder, "commit", "--quiet", "--only", "--message", message, "--", *paths)
    return True
