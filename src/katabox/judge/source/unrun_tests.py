"""Notes on checks that a learner wrote but that never run."""

import ast

from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.work import CONFTEST, base_name

from .sources import Function, last_name
from .tests_source import TestFiles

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


def unrun_notes(files: TestFiles) -> list[str]:
    sources = files.sources
    notes = []
    for file, tree in sources.trees.items():
        notes += doctests(file, files)
        if base_name(file) == CONFTEST and (parts := unrun_parts(tree)):
            notes.append(
                f"A check does not run {', '.join(parts)} of {file}: "
                "only fixtures that a test asks for."
            )
    return notes


def missing_help(files: TestFiles, test: str, error_info: ErrorInfo) -> str | None:
    """Return what plain pytest may give a test that failed, and a check does not."""
    if files.facts(test).is_async:
        return "a plugin for async tests"
    if error_info.cause is Cause.NO_FIXTURE and error_info.name in PLUGINS_FIXTURES:
        return f"`{error_info.name}` from the plugin {PLUGINS_FIXTURES[error_info.name]}"
    for file in files.conftests_over(test.partition("::")[0]):
        parts = unrun_parts(files.sources.trees.get(file, ast.Module([], [])))
        giving = [part for part in parts if part in ("pytest_generate_tests", "pytest_plugins")]
        autouse = [part for part in parts if not part.startswith("pytest_")]
        if error_info.cause is Cause.NO_FIXTURE and (giving or error_info.name in autouse):
            return f"{giving[0] if giving else error_info.name} of {file}"
        if error_info.cause is Cause.ERROR and error_info.error != "NameError" and autouse:
            return f"{autouse[0]} of {file}"
    return None


def unrun_parts(conftest: ast.Module) -> list[str]:
    """Name its hooks, its plugins and its autouse fixtures."""
    assigned = [t for n in conftest.body if isinstance(n, ast.Assign) for t in n.targets]
    return [name for name in map(last_name, assigned) if name == "pytest_plugins"] + [
        node.name
        for node in conftest.body
        if isinstance(node, Function) and (node.name.startswith("pytest_") or is_autouse(node))
    ]


def is_autouse(function: Function) -> bool:
    calls = [d for d in function.decorator_list if isinstance(d, ast.Call)]
    values = [keyword.value for c in calls for keyword in c.keywords if keyword.arg == "autouse"]
    return any(getattr(value, "value", True) for value in values)


def doctests(file: str, files: TestFiles) -> list[str]:
    given = (files.lesson.starter + files.lesson.solution).encode()
    lines = map(bytes.strip, files.sources.work[file].splitlines())
    own = [n for n, line in enumerate(lines, 1) if line.startswith(b">>> ") and line not in given]
    return [
        f"{file}, line {line} has a doctest. A check does not run doctests, so it does not count, "
        "whether it passes or fails."
        for line in own[:1]
    ]
