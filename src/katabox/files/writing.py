"""Writing a file so that a kill, or a full disk, never leaves half of it."""

import os
from contextlib import suppress
from pathlib import Path


def draft_for(path: Path) -> Path:
    """Return a name beside the path that no other command uses. A kill leaves it as clutter."""
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")


def write_whole(path: Path, content: bytes, *, durable: bool = False) -> None:
    """Write or replace a file. A durable one also survives a pulled memory stick."""
    draft = draft_for(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # Not the draft's name.
    finally:
        with suppress(OSError):
            draft.unlink()


def create(path: Path, content: bytes) -> bool:
    """Write a new file, or return False if the name is taken."""
    if os.path.lexists(path):
        return False
    write_whole(path, content)
    return True
