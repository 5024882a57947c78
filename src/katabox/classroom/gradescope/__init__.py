"""A whole Gradescope autograder in one zip: its two scripts, the assignment, and katabox itself."""

from importlib.resources import files
from pathlib import Path

from katabox.files.archives import DamageError, zip_members, zipped

from .wheel import installed_wheel

SCRIPTS = ("setup.sh", "run_autograder")
ASSIGNMENT = "assignment.katabox"


def autograder_zip(assignment: bytes, points: float | None = None) -> bytes:
    wheel_name, wheel = installed_wheel()
    blanks = {"@WHEEL@": wheel_name, "@POINTS@": f"{points or 100:.10g}"}
    members = {name: script(name, blanks) for name in SCRIPTS}
    members |= {ASSIGNMENT: assignment, wheel_name: wheel}
    return zipped(members, executable=SCRIPTS)


def is_autograder(path: Path) -> bool:
    try:
        with path.open("rb") as archive:
            return {*SCRIPTS, ASSIGNMENT} <= {entry.path for entry in zip_members(archive)}
    except DamageError:
        return False


def script(name: str, blanks: dict[str, str]) -> bytes:
    # Read as text, so that it has LF line ends even when installed from a checkout on Windows.
    text = (files(__name__) / name).read_text(encoding="utf-8")
    for blank, value in blanks.items():
        text = text.replace(blank, value)
    return text.encode()
