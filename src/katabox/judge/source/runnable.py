"""What takes part in a check, and a note on each file, hook or doctest that does not."""

import ast
import re
from typing import NamedTuple

from katabox.files.text import as_utf8
from katabox.judge.findings import Finding, Kind
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Cause, ErrorInfo, Place
from katabox.protocol.work import CONFTEST, Work, base_name, is_taken, is_test_file

from .names import names_defined_by
from .settings import NOT_ENTERED, is_named
from .sources import Sources, last_name, outside_functions
from .tests_source import TestFiles

BACKUP_WORD = re.compile(
    r"(?<![a-z])(old|older|backups?|bak|copy|archived?|previous|attempts?|saved)(?![a-z])"
)
# What a test meets when a hook has not given it an option, an attribute, a file or a module.
OF_THINGS_MISSING = (
    *("ValueError", "AttributeError", "KeyError"),
    *("FileNotFoundError", "ImportError", "ModuleNotFoundError"),
)
PLUGINS_FIXTURES = {
    "mocker": "pytest-mock",
    "benchmark": "pytest-benchmark",
    "freezer": "pytest-freezer",
    "check": "pytest-check",
    "snapshot": "syrupy",
    "faker": "Faker",
    "fs": "pyfakefs",
    "event_loop": "pytest-asyncio",
    "requests_mock": "requests-mock",
    "cov": "pytest-cov",
    "time_machine": "time-machine",
    "datadir": "pytest-datadir",
    "worker_id": "pytest-xdist",
    "data_regression": "pytest-regressions",
    "doctest_namespace": "doctest",
    **{f"{scope}_mocker": "pytest-mock" for scope in ("class", "module", "package", "session")},
}


class LeftOut(NamedTuple):
    notes: list[Finding]
    hiding: list[str]  # Files that would hide one of Python's own modules.


def runnable(lesson: Lesson, work: Work) -> tuple[Sources, LeftOut]:
    work = in_utf8({**lesson.given_files, **work})
    copies = folders_of_copies(lesson, work)
    notes = [Finding(Kind.BACKUP, {"folder": folder}) for folder in copies]
    sources = Sources({file: work[file] for file in work if not file.startswith(copies)})
    if hiding := [file for file in sources.work if only_hides_a_module(file, sources)]:
        sources = Sources({file: work[file] for file in sources.work if file not in hiding})
    notes += [
        Finding(Kind.BAD_FILE_NAME, {"file": file})
        for file in sources.work
        if re.fullmatch(r"test_.*\.py", base_name(file)) and not is_test_file(file)
    ]
    return sources, LeftOut(notes, hiding)


def in_utf8(work: Work) -> Work:
    """Return the work with its Python files in an encoding that Python reads."""
    return {file: as_utf8(data) if file.endswith(".py") else data for file, data in work.items()}


def folders_of_copies(lesson: Lesson, work: Work) -> tuple[str, ...]:
    """Find folders that repeat a file, and are named as a backup or have the kata's code too."""
    names = [base_name(file) for file in work]
    folders = []
    for file in work:
        folder, _, name = file.rpartition("/")
        is_repeated = names.count(name) > 1 and (is_test_file(name) or name == lesson.code_file)
        if folder and is_repeated:
            has_code = lesson.code_file in work and f"{folder}/{lesson.code_file}" in work
            has_tests_elsewhere = any(is_test_file(f) and not f.startswith(folder) for f in work)
            is_named_so = BACKUP_WORD.search(folder.lower()) or is_passed_over(folder)
            if has_tests_elsewhere and (has_code or is_named_so):
                folders.append(f"{folder}/")
    return tuple(dict.fromkeys(folders))


def is_passed_over(folder: str) -> bool:
    return any(is_named(folder, pattern) for pattern in NOT_ENTERED)


def only_hides_a_module(file: str, sources: Sources) -> bool:
    """A file named like a standard module counts only if something of its own is taken from it."""
    module = base_name(file).removesuffix(".py")
    if "/" in file or not (file.endswith(".py") and is_taken(module)):
        return False
    tree = sources.trees.get(file, ast.Module([], []))
    offered = {name for node in outside_functions(tree) for name in names_defined_by(node)}
    nodes = [node for other in sources.trees if other != file for node in sources.nodes(other)]
    aliases = {n.asname or n.name for n in nodes if isinstance(n, ast.alias) and n.name == module}
    taken = {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and last_name(n.value) in aliases
    }
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == module]
    taken |= {alias.name for node in imports for alias in node.names}
    return taken.isdisjoint([*offered, "*"])


def unrun_notes(files: TestFiles) -> list[Finding]:
    sources = files.sources
    notes = []
    runs_doctests = any(last_name(node) == "testmod" for node in files.checking_nodes)
    for file in sources.trees:
        notes += [] if runs_doctests else doctests(file, files)
        if parts := unrun_parts(file, sources):
            notes.append(Finding(Kind.CONFTEST_PARTS, {"file": file, "names": ", ".join(parts)}))
    settings = sources.settings
    unchosen = (file for file in sources.trees if is_test_file(file) and file not in sources.tests)
    folders = {file.rpartition("/")[0] for file in unchosen}
    notes += [
        Finding(Kind.PASSED_OVER, {"folder": f}) for f in sorted(folders) if is_passed_over(f)
    ]
    if settings.plugins:
        facts = {"file": settings.file, "names": ", ".join(settings.plugins)}
        notes.append(Finding(Kind.SETTINGS_PLUGINS, facts))
    if settings.is_unreadable:
        notes.append(Finding(Kind.BAD_SETTINGS, {"file": settings.file}))
    return notes


def missing_help(files: TestFiles, test: str, error_info: ErrorInfo) -> Finding | None:
    """Return what plain pytest may give a test that failed, and a check does not."""
    if files.facts(test).is_async and error_info.place is None:  # Else unittest has run it.
        return Finding(Kind.NEEDS_ASYNC, {})
    if error_info.cause is Cause.NO_FIXTURE and error_info.name in PLUGINS_FIXTURES:
        plugin = PLUGINS_FIXTURES[error_info.name]
        return Finding(Kind.NEEDS_PLUGIN, {"name": error_info.name, "plugin": plugin})
    own_file = test.partition("::")[0]
    for file in (own_file, *files.conftests_over(own_file)):
        parts = unrun_parts(file, files.sources)
        if error_info.cause is Cause.NO_FIXTURE and "pytest_plugins" in parts:
            return Finding(Kind.NEEDS_CONFTEST, {"name": "pytest_plugins", "file": file})
        if error_info.cause is Cause.ERROR and error_info.error in OF_THINGS_MISSING and parts:
            return Finding(Kind.NEEDS_CONFTEST, {"name": parts[0], "file": file})
    return None


def unrun_parts(file: str, sources: Sources) -> list[str]:
    """Name its plugins, and a conftest's hooks but for the one that can only make tests."""
    if file not in sources.trees or b"pytest_" not in sources.work[file]:
        return []
    names = (name for node in sources.trees[file].body for name in names_defined_by(node))
    if base_name(file) != CONFTEST:
        return [name for name in names if name == "pytest_plugins"]
    return [n for n in names if n.startswith("pytest_") and n != "pytest_generate_tests"]


def doctests(file: str, files: TestFiles) -> list[Finding]:
    given = (files.lesson.starter + files.lesson.solution).encode()
    lines = map(bytes.strip, files.sources.work[file].splitlines())
    own = [n for n, line in enumerate(lines, 1) if line.startswith(b">>> ") and line not in given]
    return [Finding(Kind.DOCTEST, {}, Place(file, line)) for line in own[:1]]
