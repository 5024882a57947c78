"""How many of a course's exercises become katas with no edits."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from katabox.app import make
from katabox.authoring.sources import ExerciseFolder

FEW = 5


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def exercism(root: Path) -> Iterator[ExerciseFolder]:
    for entry in json.loads((root / "config.json").read_bytes())["exercises"]["practice"]:
        if entry.get("status") != "deprecated":
            folder = root / "exercises" / "practice" / entry["slug"]
            yield from make.exercises_in(files_in(folder), folder.name)


def scripts(root: Path) -> Iterator[tuple[ExerciseFolder, list[str]]]:
    """Yield each script that reads input, with the lines of its first `.in` file."""
    for path in sorted(root.glob("chapters/*/*/*/solution/solution.en.py")):
        source, folder = path.read_text("utf-8"), path.parents[1]
        if re.search(r"\binput *\(", source):
            statement = (folder / "description" / "description.en.md").read_bytes()
            files = {"solution.py": source.encode(), "statement.md": statement}
            lines = (folder / "evaluation" / "0.in").read_text("utf-8").splitlines()
            if not lines[0].startswith(">>>"):  # Otherwise the course tests its functions.
                yield make.exercises_in(files, folder.name)[0], lines
