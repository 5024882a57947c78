"""What a kata is made from in the page: an exercise's files, and the teacher's choices."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from katabox.app.make import Options, exercises_in
from katabox.authoring.gathering import looks_like_a_program
from katabox.authoring.runs import typed_lines
from katabox.authoring.sources import (
    STARTER_WORDS,
    ExerciseFolder,
    imports_in,
    is_a_test,
    is_usable_id,
    read_sources,
    slug,
    stem,
    words_in,
)
from katabox.errors import InputError
from katabox.exercise import call
from katabox.files.text import text_of
from katabox.protocol.work import is_taken

from ..calls import exposed

DOCTEST = re.compile(r"(?m)^ *(>>> \w+\(.*\)) *\n *(?=[^\s>])")  # Up to its answer.
ARROW = re.compile(r"\) *(->|=>|→)")


class Boxes(NamedTuple):
    """The path of the file that each of the screen's boxes shows."""

    solution: str = "solution.py"
    tests: str = "test_examples.py"
    statement: str = "statement.md"
    starter: str = "starter.py"


class Recipe(NamedTuple):
    files: dict[str, bytes]
    boxes: Boxes = Boxes()
    folder: str = ""  # The name of the one that held the files.
    name: str = ""  # As typed. Without one, the kata's id comes from the files.
    is_program: bool = False
    examples: Sequence[str] = ("",)  # Each box's text: calls, or the lines typed in one run.
    ignore: Sequence[str] = ()
    assumptions: Sequence[str] = ()
    accepted: Sequence[str] = ()  # The functions whose proposed inputs count.
    learnt: Sequence[Sequence[str]] = ()  # The cases that each wrong student's solution fails.
    names: Mapping[str, str | None] = {}  # By what a mistake does: a new name, or None to drop it.
    statement: str | None = None  # An edit that the kata lacks so far. Blank undoes them all.

    @property
    def exercise(self) -> ExerciseFolder:
        """A box that is left empty is no file."""
        files = {p: c for p, c in self.files.items() if c.strip() or p not in self.boxes}
        if self.boxes.solution not in files:
            raise InputError("there is no solution yet: paste one in step 1")
        if tests := files.get(self.boxes.tests):
            files[self.boxes.tests] = with_import(tests, self.boxes.solution, files)
        return ExerciseFolder(self.folder, files, self.boxes.solution)

    @property
    def kata_id(self) -> str | None:
        if not (name := slug(self.name)):
            if self.name.strip():
                raise InputError("the name needs a word in the letters a to z, for students' files")
            return None
        return name if is_usable_id(name) else f"{name}_kata"

    @property
    def tidy_names(self) -> dict[str, str | None]:
        """A name that is left blank is no new name."""
        names = {edit: name and " ".join(name.split()) for edit, name in self.names.items()}
        return {edit: name for edit, name in names.items() if name != ""}

    @property
    def options(self) -> Options:
        boxes = [text for text in self.examples if text.strip(" ")]
        if self.is_program:
            examples = [call("run", *typed_lines(text)) for text in boxes]
        else:
            examples = [example for text in boxes for example in calls_in(text)]
        return Options(examples, tuple(self.assumptions), self.is_program, tuple(self.ignore))


def with_import(tests: bytes, solution: str, files: Mapping[str, bytes]) -> bytes:
    """A pasted solution has no file name, so pasted tests need not import it."""
    text, module = text_of(tests, "your tests"), stem(solution)
    defined = re.findall(r"(?m)^(?:def|class) (\w+)", text_of(files[solution], solution))
    used = [name for name in defined if re.search(rf"(?<![\w.]){name}\(", text)]
    if not (used and module.isidentifier() and all(map(is_taken, imports_in(text.encode())))):
        return tests
    return f"from {module} import {', '.join(used)}\n{text}".encode()


def calls_in(text: str) -> Iterator[str]:
    """Each line is an example. Lines that set a scene make one, up to the next empty line."""
    lines = (each.strip().removeprefix(">>> ") for each in DOCTEST.sub(r"\1 == ", text).split("\n"))
    lines = (line if statements_in(line) else ARROW.sub(") ==", line, 1) for line in lines)
    for paragraph in filter(None, map(str.strip, "\n".join(lines).split("\n\n"))):
        if not (body := statements_in(paragraph)):
            yield from paragraph.split("\n")  # So that the message is about the one at fault.
        elif all(isinstance(node, ast.Expr | ast.Assert) for node in body):
            yield from (ast.unparse(node).removeprefix("assert ") for node in body)
        else:
            yield paragraph


def statements_in(text: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return ast.parse(text).body
    return []


@exposed
def blank() -> Recipe:
    return Recipe({})


@exposed
def recognised(recipe: Recipe) -> Recipe:
    """Tick "It is a program" where it plainly is one, so that the screen asks for typed lines."""
    with suppress(InputError):  # Making it will say why.
        sources = read_sources(recipe.exercise, recipe.kata_id)
        if not recipe.is_program and looks_like_a_program(sources, recipe.options):
            runs = [run for text in recipe.examples for run in text.split("\n\n")]
            return recipe._replace(is_program=True, examples=runs)
    return recipe


def id_of(recipe: Recipe) -> str | None:
    """Return the id that the kata will have, if its files can be read."""
    with suppress(InputError):
        return read_sources(recipe.exercise, recipe.kata_id).id
    return None


def recipe_of(folder: ExerciseFolder) -> Recipe:
    solution = folder.solution_file or Boxes().solution
    with suppress(InputError):
        solution = read_sources(folder).solution_file
    recipe = Recipe({solution: folder.files.get(solution, b"")}, Boxes(solution), folder.name)
    return with_more(recipe, folder.files)


def with_more(recipe: Recipe, files: Mapping[str, bytes]) -> Recipe:
    """Add files. One that has a part to play goes into that part's box, if it is empty."""
    boxes = recipe.boxes._asdict()
    kept = {p: c for p, c in recipe.files.items() if c.strip() or p not in recipe.boxes}
    for box, path in parts_among(files):
        if boxes[box] not in kept and path not in boxes.values():
            boxes[box], kept[path] = path, files[path]
    return recognised(recipe._replace(files=kept | dict(files), boxes=Boxes(**boxes)))


def parts_among(files: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    with suppress(InputError):
        found = (each.solution_file for each in exercises_in(files))
        yield from (("solution", path) for path in found if path in files)
    for path in sorted(files, key=lambda path: "instructions.md" not in path):
        if is_a_test(path):
            yield "tests", path
        elif path.endswith(".py") and words_in(path) & STARTER_WORDS:
            yield "starter", path
        elif path.lower().endswith(".md"):
            yield "statement", path
