"""Where things are in a workspace. A hand-in has the same layout."""

import re

STATE = ".katabox"
HISTORY = f"{STATE}/history"
CACHE = f"{STATE}/cache"
STATEMENT = "README.md"  # In each kata's folder.
ATTEMPTS = "attempts"
PASS_MARK = ".katabox-pass.json"  # In the kata's own folder, so that it travels with a commit.
KEPT = "-kept-"  # In attempts/ID-kept-1, which has work that a merge did not put in use.
OF_A_KATA = re.compile(
    rf"{ATTEMPTS}/([^/]+?)(?:{KEPT}|-)\d+/|{re.escape(HISTORY)}/([^/]+)\.\w+$"
    rf"|(?!{ATTEMPTS}/|\.)([^/]+)/"
)


def log_path(kata_id: str) -> str:
    return f"{HISTORY}/{kata_id}.jsonl"


def snapshots_path(kata_id: str) -> str:
    return f"{HISTORY}/{kata_id}.files"


def mark_path(kata_id: str) -> str:
    return f"{kata_id}/{PASS_MARK}"


def kata_of(path: str) -> str | None:
    """The name of the kata whose work, attempt or history is at this path from the root."""
    found = OF_A_KATA.match(path)
    return "".join(filter(None, found.groups())) if found else None


def renamed(path: str, name: str) -> str:
    """Return where a kata's file would be if the kata's folder had this name."""
    found = OF_A_KATA.match(path)
    assert found
    assert found.lastindex
    return path[: found.start(found.lastindex)] + name + path[found.end(found.lastindex) :]
