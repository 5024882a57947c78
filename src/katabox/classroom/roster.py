"""Who is in the class, from the folder that a learning platform exports."""

import os
import re
from pathlib import Path

from katabox.errors import InputError
from katabox.workspace.settings import SETTINGS

from .outputs import GRADE_FILES
from .uploads import OTHER_ARCHIVES, Parts, is_zip

CANVAS_FILE = re.compile(r"(?P<name>.+?)(?:_LATE)?(?P<id>_\d+)_\d+_(?P<file>.+)")
MOODLE_TEXT, MOODLE_FILES = "_assignsubmission_onlinetext", "_assignsubmission_file"


def readable_name(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def one_student(path: Path) -> tuple[str, Parts]:
    name = readable_name(path)
    return name[:-4] if is_zip(name) and not path.is_dir() else name, ((name, path),)


def find_students(folder: Path) -> tuple[dict[str, Parts], list[str]]:
    """Return each student's submission, and the names of files that belong to nobody."""
    if not folder.is_dir() or (folder / SETTINGS).exists():
        advice = "unzip it first" if is_zip(folder.name) else "this is one student's work"
        raise InputError(f"{folder} must be a folder with a folder or zip per student: {advice}")
    students: dict[str, Parts] = {}
    strays = []
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if is_nobodys(path):
            continue
        if path.is_dir() or path.name.lower().endswith((".zip", *OTHER_ARCHIVES)):
            name, parts = one_student(path)
            while name in students:  # Both ada/ and ada.zip: neither may hide the other.
                name += " (again)"
            students[name] = parts
        elif canvas := CANVAS_FILE.fullmatch(readable_name(path)):
            name = canvas["name"] + canvas["id"]
            students[name] = (*students.get(name, ()), (canvas["file"], path))
        else:
            strays.append(path.name)
    return students, strays


def is_nobodys(path: Path) -> bool:
    if path.name.startswith(".") or path.name == "__MACOSX" or is_grades_folder(path):
        return True
    twin = path.with_name(path.name.replace(MOODLE_TEXT, MOODLE_FILES))
    return twin != path and twin.exists()


def is_grades_folder(path: Path) -> bool:
    return all((path / name).exists() for name in GRADE_FILES) and not any(path.rglob("*.py"))
