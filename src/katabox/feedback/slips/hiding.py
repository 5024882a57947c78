"""A name that hides another."""

import ast
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import names_defined_by
from katabox.judge.source.sources import Function, Sources, last_name
from katabox.packs.lesson import Lesson

from .files import File


def pasted_into_tests(lesson: Lesson, file: File) -> Iterator[Slip]:
    """Find a test file's own version of one of the kata's names."""
    inner = [node for test in file.tree.body if isinstance(test, Function) for node in test.body]
    for node in [*file.tree.body, *inner]:
        is_code = isinstance(node, Function | ast.ClassDef) or (
            isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        )
        for name in set(names_defined_by(node) if is_code else []) & set(lesson.exercise.names):
            imports = [alias for alias in file.every(ast.alias) if alias.name in (name, "*")]
            if not (is_wrapped(file, name) or any(a.lineno > node.lineno for a in imports)):
                yield hiding_the_kata(lesson, file, node, name, is_imported=bool(imports))


def is_wrapped(file: File, name: str) -> bool:
    """Whether the file has another way to reach the real one."""
    copied = (node.value for node in file.every(ast.Assign) if isinstance(node.value, ast.Name))
    return (
        any(alias.name == name and alias.asname for alias in file.every(ast.alias))
        or any(node.attr == name for node in file.every(ast.Attribute))
        or name in map(last_name, copied)
    )


def hiding_the_kata(
    lesson: Lesson, file: File, node: ast.stmt, name: str, is_imported: bool
) -> Slip:
    cause = f"This file has its own `{name}`, which hides the one in {lesson.code_file}."
    fix = f"Keep the code in {lesson.code_file}, and delete it here."
    if any(isinstance(part, ast.Assert) for part in ast.walk(node)):
        fix = f"If it is a test, name it test_{name}. If not, delete it here."
    importing = "" if is_imported else f" Then add `from {lesson.id} import {name}`."
    return file.slip(node, SlipKind.HIDDEN_NAME, cause, fix + importing)


def defined_twice(lesson: Lesson, sources: Sources) -> Slip | None:
    """Find a function of the kata's that a later one of the same name has replaced."""
    if lesson.code_file not in sources.code:
        return None
    file = File(lesson.code_file, sources)
    for body in (file.tree.body, *(kind.body for kind in file.every(ast.ClassDef))):
        first: dict[str, ast.stmt] = {}
        for node in body:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Name):
                first.pop(node.value.id, None)  # It lives on under another name.
            is_plain = isinstance(node, Function | ast.ClassDef) and not node.decorator_list
            for name in names_defined_by(node) if is_plain else []:
                if name in first:
                    cause = f"This `{name}` hides the one on line {first[name].lineno}."
                    fix = "Only the last one counts, so delete or rename one of them."
                    return file.slip(node, SlipKind.HIDDEN_NAME, cause, fix)
                first[name] = node
    return None


def hides_a_module(file: str) -> Slip:
    module = file.removesuffix(".py")
    cause = f"{file} hides Python's own `{module}` module, because it has the same name."
    return Slip(SlipKind.HIDDEN_NAME, cause, "The check left it out. Rename it.")
