"""A name that hides another."""

import ast
from collections.abc import Iterator

from katabox.packs.lesson import Lesson

from ..report import Slip, SlipKind
from ..source.names import names_defined_by
from ..source.sources import Function, Sources, last_name
from .files import File


def pasted_into_tests(lesson: Lesson, file: File) -> Iterator[Slip]:
    """Find a test file's own version of one of the kata's names, unless it wraps the real one."""
    for node in file.tree.body:
        if not isinstance(node, Function | ast.ClassDef) or node.name not in lesson.exercise.names:
            continue
        name, aliases = node.name, list(file.every(ast.alias))
        is_wrapped = any(alias.name == name and alias.asname for alias in aliases)
        is_wrapped |= any(n.attr == name for n in file.every(ast.Attribute))
        is_wrapped |= any(
            last_name(n.value) == name
            for n in file.every(ast.Assign)
            if isinstance(n.value, ast.Name)
        )
        imports = [a for a in aliases if a.name in (name, "*")]
        if is_wrapped or any(alias.lineno > node.lineno for alias in imports):
            continue
        cause = (
            f"This file has its own `{name}`, which hides the one in {lesson.code_file}, "
            "so your tests never reach that one."
        )
        importing = "" if imports else f" Then add `from {lesson.id} import {name}`."
        fix = f"Keep the code in {lesson.code_file}, and delete it here.{importing}"
        yield file.slip(node, SlipKind.HIDDEN_NAME, cause, fix)


def defined_twice(lesson: Lesson, sources: Sources) -> Slip | None:
    """Find a function of the kata's that a later one of the same name has replaced."""
    if lesson.code_file not in sources.code:
        return None
    file = File(lesson.code_file, sources)
    for body in (file.tree.body, *(kind.body for kind in file.every(ast.ClassDef))):
        first: dict[str, ast.stmt] = {}
        for node in body:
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
