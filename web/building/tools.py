"""Running Node, and keeping what is slow to make."""

import shutil
import subprocess
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from katabox.files.writing import write_whole

WEB = Path(__file__).resolve().parents[1]
MODULES = WEB / "node_modules"
CACHE = WEB / ".cache"


def run(program: str, *arguments: str | Path) -> None:
    if (path := shutil.which(program)) is None:
        raise SystemExit(f"Building the page needs Node 20 or later, but {program} was not found.")
    if subprocess.run([path, *arguments], cwd=WEB, check=False).returncode:
        raise SystemExit(f"The page was not built, because {program} failed.")


def cache_path(*inputs: bytes) -> Path:
    return CACHE / sha256(b"".join(sha256(each).digest() for each in inputs)).hexdigest()


def cached(make: Callable[[], bytes], *inputs: bytes) -> bytes:
    if not (path := cache_path(*inputs)).exists():
        write_whole(path, make())
    return path.read_bytes()
