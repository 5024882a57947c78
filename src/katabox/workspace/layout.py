"""Where things are in a workspace. A hand-in has the same layout."""

STATE = ".katabox"
HISTORY = f"{STATE}/history"
CACHE = f"{STATE}/cache"
STATEMENT = "README.md"  # In each kata's folder.
ATTEMPTS = "attempts"
PASS_MARK = ".katabox-pass.json"  # In the kata's own folder, so that it travels with a commit.


def log_path(kata_id: str) -> str:
    return f"{HISTORY}/{kata_id}.jsonl"


def snapshots_path(kata_id: str) -> str:
    return f"{HISTORY}/{kata_id}.files"


def mark_path(kata_id: str) -> str:
    return f"{kata_id}/{PASS_MARK}"
