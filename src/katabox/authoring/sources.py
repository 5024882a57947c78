"""Finding the exercises among a teacher's files, and the part that each file plays."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from keyword import iskeyword

from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.files.names import is_clutter, is_litter
from katabox.files.text import text_of
from katabox.messages import say
from katabox.protocol.work import CONFTEST, base_name, is_taken, is_test_file

from .adapting import as_tests, flattened, renamed, without_coding, without_marks, without_tests
from .runs import runs_in

Files = Mapping[str, bytes]

EXERCISM_CONFIG = ".meta/config.json"
EXERCISM_STATEMENT = ("introduction.md", "instructions.md", "instructions.append.md")
SOLUTION_WORDS = {"solution", "solutions", "reference", "sol", "soln", "solved", "accepted"}
STARTER_WORDS = {"starter", "start", "stub", "skeleton", "template", "scaffold"}
STATEMENT_WORDS = {"statement", "instructions", "description", "task", "problem"}
OTHER_PARTS = {"src", "test", "tests", "data", "autograder", "submissions"}
PART_FOLDERS = SOLUTION_WORDS | STARTER_WORDS | OTHER_PARTS
EMPTY_WORDS = PART_FOLDERS | {
    "main",
    "answer",
    "example",
    "exercise",
    "student",
    "submission",
    "program",
}
NOT_CODE = (CONFTEST, "setup.py", "__init__.py", "noxfile.py")
RUN_FILES = (".in", ".out", ".ans")


@dataclass(frozen=True)
class Sources:
    """One exercise's files, by the part that they play."""

    id: str
    solution_file: str
    solution: str
    tests: dict[str, str] = field(default_factory=dict)  # They import the solution by its id.
    helpers: dict[str, bytes] = field(default_factory=dict)  # What only the tests need.
    data: dict[str, bytes] = field(default_factory=dict)
    statement: str = ""
    summary: str = ""
    starter: str = ""
    runs: dict[str, tuple[str, str | None]] = field(default_factory=dict)  # Typed, and printed.
    doctests: dict[str, str] = field(default_factory=dict)  # Those in files of their own.


@dataclass(frozen=True)
class ExerciseFolder:
    """The files of one exercise. Nothing in them has been checked yet."""

    name: str
    files: Files
    solution_file: str = ""  # Where several solutions share a folder.

    @property
    def label(self) -> str:
        has_own_name = slug(stem(self.solution_file)) not in ("", *EMPTY_WORDS)
        return self.solution_file if has_own_name or not self.name else self.name


def is_wanted(path: str) -> bool:
    """Whether a file can be part of an exercise. Of the hidden ones, only Exercism's are."""
    return not is_litter(path) and not is_clutter(re.sub(r"(^|/)\.(meta|docs)/", r"\1", path))


def exercises_in(files: Files, name: str = "") -> list[ExerciseFolder]:
    """Return the exercises in one folder, or in a folder of folders. `name` is the folder's."""
    files = {with_usual_ending(path): files[path] for path in sorted(files) if is_wanted(path)}
    if not (found := list(folders_in(files, name))):
        raise InputError(say("there is no solution here: give a Python file, such as `fare.py`"))
    return found


def with_usual_ending(path: str) -> str:
    return re.sub(r"\.(PY|MD|IN|OUT)$", lambda ending: ending[0].lower(), path)


def folders_in(files: Files, name: str) -> Iterator[ExerciseFolder]:
    code = code_files(files)
    tops = {path.partition("/")[0] for path in code if "/" in path}
    inner = sorted(top for top in tops if top.lower() not in PART_FOLDERS)
    own = [path for path in code if path.partition("/")[0] not in inner]
    if EXERCISM_CONFIG in files or any(words_in(path) & SOLUTION_WORDS for path in own):
        inner = []
    elif len(own) and len(inner) == 1:
        inner = []  # It is more likely a package of helpers than a lone second exercise.
    here = {path: files[path] for path in files if path.partition("/")[0] not in inner}
    work = class_folders(here)
    if teachers := [path for path in own if not path.startswith(work)]:
        own, here = teachers, {path: here[path] for path in here if not path.startswith(work)}
    solutions = [] if EXERCISM_CONFIG in files else solutions_among(here, own)
    if len(solutions) > 1:
        for solution in solutions:
            yield ExerciseFolder(name, share_of(solution, solutions, here), solution)
    elif own or EXERCISM_CONFIG in files:
        yield ExerciseFolder(name, here, *solutions)
    for top in inner:
        inside = {p.partition("/")[2]: files[p] for p in files if p.startswith(f"{top}/")}
        yield from folders_in(inside, top)


def class_folders(files: Files) -> tuple[str, ...]:
    """Those with a file of one name in several folders: students' work, which no kata may take."""
    deep = (path for path in code_files(files) if path.count("/") > 1)
    copies = Counter((path.partition("/")[0], base_name(path)) for path in deep)
    tops = {top for (top, _), count in copies.items() if count > 1}
    return tuple(f"{top}/" for top in tops if top.lower() not in PART_FOLDERS - {"submissions"})


def code_files(files: Files) -> list[str]:
    python = [path for path in files if path.endswith(".py") and base_name(path) not in NOT_CODE]
    return [path for path in python if not is_a_test(path)]


def is_a_test(path: str) -> bool:
    words = words_in(base_name(path))
    return path.endswith(".py") and bool(words & {"test", "tests", "tester", "unittest"})


def words_in(path: str) -> set[str]:
    return set(re.findall("[a-z]+", path.lower()))


def stem(path: str) -> str:
    return base_name(path).partition(".")[0]


def solutions_among(files: Files, code: list[str]) -> list[str]:
    """Those that are called solutions, else whatever is neither a starter nor a helper."""
    if named := [path for path in code if words_in(path) & SOLUTION_WORDS]:
        by_stem = {stem(path): path for path in reversed(named)}  # One of solution.en and .nl.
        return sorted(by_stem.values())
    code = [path for path in code if not words_in(path) & STARTER_WORDS] or code
    imported = {name for path in code for name in imports_in(files[path]) - {stem(path)}}
    code = [path for path in code if stem(path) not in imported] or code
    tests = [path for path in files if is_a_test(path)]
    tested = [path for path in code if any(is_about(test, path) for test in tests)]
    used = {name for test in tests for name in imports_in(files[test])}
    return [path for path in code if not tested or path in tested or stem(path) not in used]


def imports_in(source: bytes) -> set[str]:
    found = re.findall(rb"(?m)^\s*(?:from|import) +(\w+)", source.replace(b"\0", b""))
    return {name.decode() for name in found}


def is_about(path: str, solution: str) -> bool:
    """Whether a file is named after a solution, as `test_fare.py` and `fare_1.in` are."""
    subject = re.escape(slug(stem(solution)))
    parts = [slug(part) for part in [*path.split("/")[:-1], stem(path)]]
    return any(re.fullmatch(rf"{subject}(_?\d+)?", part) for part in parts)


def share_of(solution: str, solutions: list[str], files: Files) -> dict[str, bytes]:
    """Return the files that are about one of several solutions, and those about none."""

    def owners(path: str) -> list[str]:
        named = [each for each in solutions if slug(stem(each)) == slug(stem(path))]
        named = named or [each for each in solutions if is_about(path, each)]
        imports = imports_in(files[path]) if is_a_test(path) else set()
        return named or [each for each in solutions if stem(each) in imports]

    is_shared = {
        path: not path.endswith((".md", *RUN_FILES)) and not is_a_test(path) for path in files
    }
    return {
        path: files[path]
        for path in files
        if solution in owners(path) or (is_shared[path] and not owners(path))
    }


def slug(name: str) -> str:
    """Return a name as an id would have it, without words like `solution` or `test` at its ends.

    >>> slug("03 Café-bill_solution"), slug("solution")
    ('cafe_bill', '')
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain.lower())
    roles = SOLUTION_WORDS | {"test", "tests", "starter"}
    while words and (words[0][0].isdigit() or words[0] in roles):
        words.pop(0)
    while words and words[-1] in roles:
        words.pop()
    return "_".join(words)


def is_usable_id(name: str) -> bool:
    is_a_name = name.isidentifier() and name.islower() and not iskeyword(name)
    return is_a_name and not (is_taken(name) or is_test_file(f"{name}.py") or name == "program")


def read_sources(folder: ExerciseFolder, kata_id: str | None = None) -> Sources:
    """Sort one exercise's files. Raise InputError if its Python cannot be read."""
    files = folder.files
    config = parse_json(files[EXERCISM_CONFIG]) if EXERCISM_CONFIG in files else {}
    solution_file = folder.solution_file or exercisms(config, "example", files)
    movable = [path for path in files if not is_in_a_package(path, solution_file, files)]

    def code_in(path: str) -> str:
        return flattened(python_in(path, files), movable)

    solution = code_in(solution_file)
    tests = {path: without_marks(code_in(path)) for path in movable if is_a_test(path)}
    tests = {path: text for path, text in tests.items() if re.search(r"def test|assert ", text)}
    solution, own_tests = without_tests(solution)
    module = module_under_test(files, solution_file, tests)
    kata_id = kata_id or id_for(folder, module, solution)
    if not is_usable_id(kata_id):
        text = (
            "{id!r} cannot be a kata's name: use lower case and underscores, "
            "and not the name of a Python module"
        )
        raise InputError(say(text, id=kata_id))
    if own_tests:
        tests[f"test_{kata_id}_checks.py"] = f"from {kata_id} import *\n\n{own_tests}"
    others = {path: files[path] for path in movable if path != solution_file and path not in tests}
    starters = [p for p in code_files(others) if stem(p) == module or words_in(p) & STARTER_WORDS]
    others = {path: others[path] for path in others if path not in starters}
    data = used_by([solution], others)
    conftests = [path for path in others if base_name(path) == CONFTEST]
    conftest = renamed("\n".join(map(code_in, conftests)), module, kata_id)
    helpers = used_by([*tests.values(), conftest], others)
    helpers |= {CONFTEST: conftest.encode()} if conftest.strip() else {}
    loose = {base_name(path): others[path] for path in others if is_data(path)}
    others = {path: others[path] for path in others if base_name(path) not in data}
    doctests = {p: text_of(c, p) for p, c in others.items() if is_data_with_doctests(p, c)}
    return Sources(
        kata_id,
        solution_file,
        solution,
        {
            as_test_name(path): as_tests(renamed(text, module, kata_id))
            for path, text in tests.items()
        },
        {path: helpers[path] for path in helpers if path.endswith(".py") and path not in data},
        loose | {path: helpers[path] for path in helpers if not path.endswith(".py")} | data,
        flattened(statement_in(others), movable),
        str(config.get("blurb", "")),
        code_in(starters[0]) if starters else "",
        {path: run for path, run in runs_in(others).items() if path not in doctests},
        doctests,
    )


def is_in_a_package(path: str, solution_file: str, files: Files) -> bool:
    """Whether it belongs to a library that came with the exercise, and needs its own folder."""
    folder = path.rpartition("/")[0]
    is_own = solution_file.startswith(f"{folder}/") or base_name(folder).lower() in PART_FOLDERS
    return f"{folder}/__init__.py" in files and not is_own


def is_data_with_doctests(path: str, content: bytes) -> bool:
    is_text = path.endswith((".txt", ".rst", ".in", ".doctest"))
    return is_text and bool(re.search(rb"(?m)^\s*>>> \w", content))


def exercisms(config: object, role: str, files: Files) -> str:
    listed = config.get("files") if isinstance(config, dict) else None
    paths = (listed.get(role) or listed.get("exemplar")) if isinstance(listed, dict) else None
    if not (isinstance(paths, list) and str(paths[0]) in files):
        raise InputError(say("`{file}` names no solution that is there", file=EXERCISM_CONFIG))
    return str(paths[0])


def python_in(path: str, files: Files) -> str:
    source = without_coding(text_of(files[path], path))
    try:
        ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise InputError(f"{path}, line {line} is not valid Python: {cause}") from None
    return source.rstrip() + "\n"


def module_under_test(files: Files, solution_file: str, tests: Mapping[str, str]) -> str:
    """Return the name by which the tests import the solution."""
    imported = sorted({name for text in tests.values() for name in imports_in(text.encode())})
    own = [name for name in imported if not is_taken(name)]
    own = [name for name in own if f"{name}/__init__.py" not in files]
    is_in_a_path = any(f".{stem(solution_file)} import" in text for text in tests.values())
    if stem(solution_file) in imported or is_in_a_path or not own:
        return stem(solution_file)
    defined = set(re.findall(rb"(?m)^(?:def|class) (\w+)", files[solution_file]))

    def likeness(name: str) -> tuple[int, bool]:
        namesakes = [files[path] for path in files if stem(path) == name]
        uses = rf"from {name} import (?:\([^)]*|.*)|\b{name}\.\w+"
        shown = " ".join(re.findall(uses, "\n".join(tests.values()))).encode()
        return len(
            defined & set(re.findall(rb"\w+", b" ".join([shown, *namesakes])))
        ), not namesakes

    return max(own, key=likeness)


def id_for(folder: ExerciseFolder, module: str, solution: str) -> str:
    functions = re.findall(r"(?m)^(?:def|class) ([A-Za-z]\w*)", solution)
    names = map(slug, [module, folder.name, *functions[:1]])
    name = next((name for name in names if name and name not in EMPTY_WORDS), "exercise_1")
    return name if is_usable_id(name) else f"{name}_kata"


def as_test_name(path: str) -> str:
    name = base_name(path)
    return name if is_test_file(name) else f"test_{slug(stem(name)) or 'all'}.py"


def used_by(sources: list[str], files: Files) -> dict[str, bytes]:
    """Return, by name, the modules that this code imports and the files that it or they name."""
    text = "\n".join(sources)
    modules = {p: c for p, c in files.items() if p.endswith(".py")}
    modules = {p: c for p, c in modules.items() if stem(p) in imports_in(text.encode())}
    named = {
        base_name(path): content
        for path, content in files.items()
        if not path.endswith(".py")
        and re.search(rf"""["'/]{re.escape(base_name(path))}["']""", text)
    }
    rest = {path: files[path] for path in files if path not in modules}
    inner = [content.decode(errors="replace") for content in modules.values()]
    found = {base_name(path): content for path, content in modules.items()}
    return (used_by(inner, rest) if modules else {}) | named | found


def is_data(path: str) -> bool:
    is_a_setting = path.endswith((".toml", ".ini", ".cfg")) or path == "requirements.txt"
    return not (is_a_setting or path.endswith((".py", ".md", ".pdf", ".docx", *RUN_FILES)))


def statement_in(files: Files) -> str:
    paths = [path for name in EXERCISM_STATEMENT if (path := f".docs/{name}") in files]
    if not paths:
        pages = [path for path in files if path.lower().endswith((".md", ".markdown"))]
        pages = [path for path in pages if not words_in(path) & (SOLUTION_WORDS | {"license"})]
        pages.sort(key=lambda p: (not words_in(p) & STATEMENT_WORDS, stem(p).lower() != "readme"))
        paths = pages[:1]
    return "\n\n".join(text_of(files[path], path).strip() for path in paths)
