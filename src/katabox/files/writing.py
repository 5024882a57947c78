"""Writing a file so that a kill, or a full disk, never leaves half of it."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

DRAFTS = f".*.{'[0-9a-f]' * 8}.tmp"


def draft_for(path: Path) -> Path:
    """Return a name beside the path that no other command uses. A kill leaves it as clutter."""
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")


def write_whole(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Write or replace a file. A durable one also survives a pulled memory stick."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        clear_drafts(path.parent)
        while not write_by_draft(path, content, durable):
            pass
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the draft's name.


@cache
def clear_drafts(folder: Path) -> None:
    """Clear up after a kill, once a command. A writer that is still alive just writes again."""
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):
            draft.unlink()


def write_by_draft(path: Path, content: bytes, durable: bool) -> bool:
    """Return False if another command cleared the draft away before it could be used."""
    draft, is_written = draft_for(path), False
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        is_written = True
        draft.replace(path)
    except FileNotFoundError:
        if not is_written or draft.exists():
            raise
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def create(path: Path, content: bytes) -> bool:
    """Write a new file, or return False if the name is taken."""
    if os.path.lexists(path):
        return False
    write_whole(path, content)
    return True
