"""A student's Python files, and which kata each is for. They are read as text, so that a file
with a syntax error is still recognised."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import cached_property

from katabox.files.text import as_utf8
from katabox.packs import Kata
from katabox.packs.assignment import assigned_terms
from katabox.packs.lesson import lesson_of
from katabox.packs.tasks import bugs_of, starting_files
from katabox.protocol.work import CONFTEST, is_test_file

from .names import is_python, parse_name, squashed
from .uploads import SubmittedFile, Upload

LARGEST_PARSED = 1_000_000
MOST_TEXTS = 200
STUDENTS_FILE = "<student>"
DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)|^(\w+) *= *lambda\b", re.MULTILINE)
IMPORT = re.compile(
    r"^[ \t]*(?:from +[\w.]+ +)?import +(?:\([^()]*\)|[^\n#]*)"
    r"|(?:import_module|__import__|run_path|run_module|pytest_plugins)\b[^\n]*",
    re.MULTILINE,
)
MODULE = re.compile(r"^[ \t]*(?:from|import) +([\w.]+)", re.MULTILINE)
REMARK = re.compile(r'#[^\n]*|^[ \t]*""".*?"""', re.MULTILINE | re.DOTALL)
TEST = re.compile(r"^[ \t]*(?:async +)?def +test|^assert\b", re.MULTILINE)
# What earlier releases supplied, which a workspace that they made still holds.
ONCE_SUPPLIED = (
    "from bowling import score\n"
    "def test_ordinary_frames_score_their_pins():\n    assert score([9, 0] * 10) == 90\n",
)


def source_text(content: bytes) -> str:
    """Read a Python file as a check will. One that is not text still gets its verdict there."""
    text = as_utf8(content).decode("utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parsed(text: str) -> ast.Module | None:
    try:
        # Warnings are silenced by this name: a `with` would not be safe in two threads.
        warnings.filterwarnings("ignore", module=STUDENTS_FILE)
        return ast.parse(text, STUDENTS_FILE) if len(text) <= LARGEST_PARSED else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def defined_in(text: str) -> set[str]:
    return {found[1] or found[2] for found in DEFINITION.finditer(text)}


def bare(text: str) -> str:
    """Return source without its comments, docstrings and layout."""
    return "".join(REMARK.sub("", text).split()).replace("'", '"')


def outline(tree: ast.Module | None) -> list[tuple[int, object]]:
    """What `bare` loses and a mended bug may lie in: the nesting, and the insides of strings."""
    nodes: list[ast.AST] = [tree] if tree else []
    found: list[tuple[int, object]] = []
    for node in nodes:
        children = [each for each in ast.iter_child_nodes(node) if not is_docstring(each)]
        found.append((len(children), node.value if isinstance(node, ast.Constant) else None))
        nodes += children
    return found


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return all(map(does_nothing, statement.body))
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    return is_docstring(statement) or isinstance(statement, ast.Pass)


class Script:
    def __init__(self, file: SubmittedFile, content: bytes) -> None:
        self.file, self.content, self.text = file, as_utf8(content), source_text(content)
        self.module, self.copy, _ = parse_name(file.name)
        self.key = squashed(self.module)
        self.defines = defined_in(self.text)
        self.imports = set(re.findall(r"\w+", " ".join(IMPORT.findall(self.text))))
        self.modules = {name.rpartition(".")[2] for name in MODULE.findall(self.text)}
        self.has_tests = bool(TEST.search(self.text))
        self.is_run_by_pytest = is_test_file(f"{self.module}.py")
        self.is_conftest = f"{self.module}.py" == CONFTEST

    @cached_property
    def tree(self) -> ast.Module | None:
        return parsed(self.text)

    @cached_property
    def bare(self) -> str:
        return bare(self.text)

    @cached_property
    def lines(self) -> str:
        """Equal for two copies of one file, whichever system saved them."""
        return self.text.strip()

    @cached_property
    def is_blank(self) -> bool:
        return self.tree is not None and all(map(does_nothing, self.tree.body))


def scripts_in(upload: Upload) -> Iterator[Script]:
    """Notepad and some platforms turn `ticket.py` into `ticket.txt`, so text files are tried."""
    texts = 0
    for file in upload.files:
        may_be_python = parse_name(file.name).ending in (".txt", "") and file.entry.size < 100_000
        texts += may_be_python
        if may_be_python and texts == MOST_TEXTS + 1:
            upload.doubt(f"Only {MOST_TEXTS} text files were searched for code, and not {file}.")
        is_wanted = is_python(file.name) or (may_be_python and texts <= MOST_TEXTS)
        if is_wanted and (content := upload.read(file)) is not None:
            script = Script(file, content)
            if is_python(file.name) or ((script.defines or script.has_tests) and script.tree):
                yield script


class Target:
    """A kata, as far as recognising its files needs."""

    def __init__(self, kata: Kata) -> None:
        self.kata, self.terms = kata, assigned_terms(kata)
        self.lesson = lesson = lesson_of(kata)
        self.id, self.key = lesson.id, squashed(lesson.id)
        self.names = set[str]()  # A program defines nothing that it could be known by.
        if not lesson.is_program:
            self.names = defined_in(lesson.starter) or set(lesson.exercise.names)
        # Any program may define a `score` or a `Game`, but hardly a `rotate_left`.
        self.rare_names = {n for n in self.names if "_" in n or self.key in squashed(n)}

    @cached_property
    def given(self) -> list[tuple[str, str]]:
        """The bare and the whole text of each file that a student may have been given."""
        lesson = self.lesson
        texts = [lesson.starter, lesson.first_test, *ONCE_SUPPLIED]
        if self.terms.task == "fix":
            starts = (
                starting_files(self.kata, self.terms._replace(bug=b)) for b in bugs_of(lesson)
            )
            own = lesson.code_file, lesson.test_file
            texts = [lesson.starter, *{files[name].decode() for files in starts for name in own}]
        return [(bare(text), text) for text in texts]

    def supplies(self, file: SubmittedFile) -> bool:
        """Whether it came with the starter, as a data file or a program's `program.py` does."""
        base, _, ending = parse_name(file.name)
        return not self.lesson.given_files.keys().isdisjoint([file.name, base + ending])

    def names_code(self, script: Script) -> bool:
        return script.key == self.key

    def names_tests(self, script: Script) -> bool:
        return script.key in (f"test{self.key}", f"{self.key}test")

    def is_work(self, script: Script) -> bool:
        """A name in a comment, or other line endings, leave a starter untouched."""
        return not script.is_blank and not any(
            script.tree is None or outline(script.tree) == outline(parsed(text))
            for bared, text in self.given
            if bared == script.bare
        )

    def is_surely_for(self, script: Script) -> bool:
        return (
            self.key in script.key
            or self.id in script.imports
            or not self.rare_names.isdisjoint(script.defines | script.imports)
            or len(self.names & script.defines) > 1
        )

    def is_tested_by(self, script: Script, modules: set[str]) -> bool:
        """`modules` are the names under which the student keeps the kata's code."""
        if not (script.has_tests or script.is_run_by_pytest) or script.is_conftest:
            return False
        if self.lesson.is_program:  # The tests of every program import the same module.
            is_at_home = f"/{script.file.folder}".endswith(f"/{self.id}/")
            return self.key in script.key or is_at_home
        return not modules.isdisjoint(script.imports) or any(
            f"{name}(" in script.text for name in self.rare_names
        )
