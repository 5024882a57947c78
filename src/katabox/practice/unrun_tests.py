"""Notes on checks that a learner wrote but that never run."""

import ast
from collections import Counter

from katabox.judge.source.sources import Function, Sources, last_name, outside_functions
from katabox.practice.tests_source import is_check, is_fixture


def unrun_notes(sources: Sources, code_file: str) -> list[str]:
    notes = []
    for file, tree in sources.tests.items():
        notes += hidden_tests(file, tree) + unnamed_tests(file, tree) + loose_asserts(file, tree)
    if code_file in sources.code:
        notes += loose_asserts(code_file, sources.code[code_file])
    return notes


def hidden_tests(file: str, tree: ast.Module) -> list[str]:
    scopes = [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]
    return [
        f"{file} has {count} tests named {name}. The last hides the others: give each its own name."
        for body in scopes
        for name, count in Counter(
            node.name for node in body if isinstance(node, Function | ast.ClassDef)
        ).items()
        if count > 1 and name.lower().startswith("test")
    ]


def unnamed_tests(file: str, tree: ast.Module) -> list[str]:
    mentioned = {last_name(node) for node in ast.walk(tree)}
    return [
        f"{node.name} ({file}, line {node.lineno}) never runs: a test's name must start with test_."
        for node in tree.body
        if isinstance(node, Function)
        and not (node.name.startswith("test") or node.name in mentioned or is_fixture(node))
        and any(map(is_check, ast.walk(node)))
    ]


def loose_asserts(file: str, tree: ast.Module) -> list[str]:
    lines = sorted(node.lineno for node in outside_functions(tree) if isinstance(node, ast.Assert))
    return [
        f"{file}, line {line} has an assert outside any test, so it does not count. "
        "Put it in a function whose name starts with test_."
        for line in lines[:1]
    ]
