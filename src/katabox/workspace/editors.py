"""check.py, for editors such as IDLE and Thonny, which can run a file but have no terminal."""

import sys
from contextlib import suppress
from pathlib import Path

from katabox.files.writing import write_whole

from .journal import content_of

CHECK_FILE = "check.py"
HEADING = "# Made by katabox."
# The editor's own Python may not have katabox, and its window does not show a child's output.
SCRIPT = """\
{heading} In IDLE or Thonny, run this file (F5) to check the kata that you last saved.
# For something else, change the word below: "hint", "try", "status" or "start".
COMMAND = "check"

import os
import shlex
import subprocess
import sys

done = subprocess.run(
    [{python!a}, "-m", "katabox", *shlex.split(COMMAND)],
    cwd=os.path.dirname(os.path.abspath(__file__)),
    env=dict(os.environ, PYTHONIOENCODING="utf-8"),
    stdin=subprocess.DEVNULL,
    stdout=subprocess.PIPE,
    stderr=subprocess.STDOUT,
    encoding="utf-8",
)
print(done.stdout)
sys.exit(done.returncode)
"""


def is_check_file(content: bytes) -> bool:
    return HEADING.encode() in content.partition(b"\n")[0]


def write_check_file(root: Path) -> None:
    """It names this computer's Python, so it is written afresh, and only where git ignores it."""
    path = root / CHECK_FILE
    with suppress(OSError):
        is_ignored = f"/{CHECK_FILE}".encode() in content_of(root / ".gitignore").split()
        if is_ignored and (not path.exists() or is_check_file(path.read_bytes())):
            write_whole(path, SCRIPT.format(heading=HEADING, python=sys.executable).encode())
