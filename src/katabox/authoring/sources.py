"""Finding the exercises among a teacher's files, and the part that each file plays."""

import ast
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from keyword import iskeyword
from pathlib import PurePosixPath

from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.files.names import is_clutter, is_litter
from katabox.files.text import text_of
from katabox.messages import say
from katabox.protocol.work import CONFTEST, base_name, is_taken, is_test_file

Files = Mapping[str, bytes]

EXERCISM_CONFIG = ".meta/config.json"
EXERCISM_STATEMENT = ("introduction.md", "instructions.md", "instructions.append.md")
SOLUTION_WORDS = {"solution", "solutions", "reference", "sol", "soln", "solved"}
STARTER_WORDS = {"starter", "start", "stub", "skeleton", "template", "scaffold"}
STATEMENT_WORDS = {"statement", "instructions", "description", "task", "problem"}
PART_FOLDERS = SOLUTION_WORDS | STARTER_WORDS | {"src", "test", "tests", "data"}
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
TYPED, PRINTED = (".in",), (".out", ".ans")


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
    files = {path: files[path] for path in sorted(files) if is_wanted(path)}
    if not (found := list(folders_in(files, name))):
        raise InputError(say("there is no solution here: give a Python file, such as `fare.py`"))
    return found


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
    solutions = [] if EXERCISM_CONFIG in files else solutions_among(here, own)
    if len(solutions) > 1:
        for solution in solutions:
            yield ExerciseFolder(name, share_of(solution, solutions, here), solution)
    elif own or EXERCISM_CONFIG in files:
        yield ExerciseFolder(name, here, *solutions)
    for top in inner:
        inside = {p.partition("/")[2]: files[p] for p in files if p.startswith(f"{top}/")}
        yield from folders_in(inside, top)


def code_files(files: Files) -> list[str]:
    python = [path for path in files if path.endswith(".py") and base_name(path) not in NOT_CODE]
    return [path for path in python if not is_a_test(path)]


def is_a_test(path: str) -> bool:
    return path.endswith(".py") and bool(words_in(base_name(path)) & {"test", "tests"})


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

    is_shared = {path: not path.endswith((".md", *TYPED)) and not is_a_test(path) for path in files}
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
    solution = python_in(solution_file, files)
    tests = {path: python_in(path, files) for path in files if is_a_test(path)}
    tests = {path: text for path, text in tests.items() if re.search(r"def test|assert ", text)}
    solution, own_tests = without_tests(solution)
    module = module_under_test(files, solution_file, tests)
    kata_id = kata_id or id_for(folder, module, solution)
    if not is_usable_id(kata_id):
        text = (
            "{id!r} cannot be a kata's id: use lower case and underscores, "
            "and not the name of a Python module"
        )
        raise InputError(say(text, id=kata_id))
    if own_tests:
        tests[f"test_{kata_id}_checks.py"] = f"from {kata_id} import *\n\n{own_tests}"
    others = {path: files[path] for path in files if path != solution_file and path not in tests}
    starters = [p for p in code_files(others) if stem(p) == module or words_in(p) & STARTER_WORDS]
    others = {path: others[path] for path in others if path not in starters}
    data = used_by([solution], others)
    helpers = used_by(list(tests.values()), others) | {
        base_name(path): others[path] for path in others if base_name(path) == CONFTEST
    }
    loose = {p: others[p] for p in others if "/" not in p and is_data(p)}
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
        statement_in({path: others[path] for path in others if path not in data}),
        str(config.get("blurb", "")),
        python_in(starters[0], files) if starters else "",
        runs_in(others),
    )


def exercisms(config: object, role: str, files: Files) -> str:
    listed = config.get("files") if isinstance(config, dict) else None
    paths = (listed.get(role) or listed.get("exemplar")) if isinstance(listed, dict) else None
    if not (isinstance(paths, list) and str(paths[0]) in files):
        raise InputError(say("`{file}` names no solution that is there", file=EXERCISM_CONFIG))
    return str(paths[0])


def python_in(path: str, files: Files) -> str:
    source = text_of(files[path], path)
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
    if stem(solution_file) in imported or not own:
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


def without_tests(solution: str) -> tuple[str, str]:
    """Part a solution from the tests and asserts that are written below it."""
    lines, moved = solution.splitlines(keepends=True), list[str]()
    body = ast.parse(solution).body
    for node in reversed(body):
        is_test = isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
        is_check = isinstance(node, ast.Assert) and any(
            isinstance(n, ast.FunctionDef) for n in body
        )
        if (is_test and "assert" in ast.unparse(node)) or (is_check and "input(" not in solution):
            start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
            moved[:0] = lines[start : node.end_lineno]
            del lines[start : node.end_lineno]
    return "".join(lines).rstrip() + "\n", "".join(moved)


def as_tests(source: str) -> str:
    """Make a test of each bare `assert`, or one of them all if other lines set the scene."""
    body, lines = ast.parse(source).body, source.split("\n")
    checks = [node for node in body if isinstance(node, ast.Assert)]
    if not checks:
        return source
    below = body[body.index(checks[0]) :]
    is_a_script = any(not re.match(r"assert |print\(|def |@", ast.unparse(n)) for n in below)
    spans = [(n.lineno, n.end_lineno) for n in checks]
    for first, last in reversed([(checks[0].lineno, len(lines))] if is_a_script else spans):
        inner = [f"    {line}".rstrip() for line in lines[first - 1 : last]]
        lines[first - 1 : last] = [f"def test_line{first}():", *inner]
    return "\n".join(lines)


def as_test_name(path: str) -> str:
    name = base_name(path)
    return name if is_test_file(name) else f"test_{slug(stem(name)) or 'all'}.py"


def renamed(test: str, module: str, kata_id: str) -> str:
    """Have a test import the solution by the kata's id, as a learner's file is called."""
    if module == kata_id:
        return test
    old = re.escape(module)
    test = re.sub(rf"(?m)^(\s*from ){old}( import)", rf"\1{kata_id}\2", test)
    test = re.sub(rf"(?m)^(\s*import ){old}( as )", rf"\1{kata_id}\2", test)
    test = re.sub(rf"(?m)^(\s*import ){old}\b(?! as )", rf"\1{kata_id} as {module}", test)
    return re.sub(rf"""((?:patch|setattr|import_module)\(["']){old}\b""", rf"\1{kata_id}", test)


def used_by(sources: list[str], files: Files) -> dict[str, bytes]:
    """Return the modules that this code imports and the files that it names, as it would look."""
    text = "\n".join(sources)
    modules, found = imports_in(text.encode()), {}
    for path, content in files.items():
        if path.endswith(".py") and stem(path) in modules:
            found[base_name(path)] = content
        elif not path.endswith(".py") and re.search(
            rf"""["'/]{re.escape(base_name(path))}["']""", text
        ):
            is_elsewhere = "/" in path and path.split("/")[-2] not in text
            found[base_name(path) if is_elsewhere else path] = content
    return found


def is_data(path: str) -> bool:
    is_a_setting = path.endswith((".toml", ".ini", ".cfg")) or path == "requirements.txt"
    return not (is_a_setting or path.endswith((".py", ".md", ".pdf", ".docx", *TYPED, *PRINTED)))


def statement_in(files: Files) -> str:
    paths = [path for name in EXERCISM_STATEMENT if (path := f".docs/{name}") in files]
    if not paths:
        pages = [path for path in files if path.lower().endswith((".md", ".markdown"))]
        pages = [path for path in pages if not words_in(path) & (SOLUTION_WORDS | {"license"})]
        pages.sort(key=lambda p: (not words_in(p) & STATEMENT_WORDS, stem(p).lower() != "readme"))
        paths = pages[:1]
    return "\n\n".join(text_of(files[path], path).strip() for path in paths)


def runs_in(files: Files) -> dict[str, tuple[str, str | None]]:
    runs = {}
    for path in (path for path in files if path.endswith(TYPED)):
        outputs = (str(PurePosixPath(path).with_suffix(ending)) for ending in PRINTED)
        printed = next((text_of(files[each], each) for each in outputs if each in files), None)
        runs[path] = text_of(files[path], path), printed
    return runs
