"""Slips in writing a class."""

import ast
import re

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Function, Sources
from katabox.protocol.facts import ErrorInfo

from .files import File

SPECIAL_METHODS = {
    r"object of type '(\w+)' has no len": ("`len(...)`", "__len__"),
    r"'(\w+)' object is not subscriptable": ("square brackets", "__getitem__"),
    r"argument of type '(\w+)' is not": ("`in`", "__contains__"),
    r"'(\w+)' object is not iterable": ("`for` or `list(...)`", "__iter__"),
}


def misspelt_init(file: File) -> Slip | None:
    for kind in file.every(ast.ClassDef):
        methods = {node.name: node for node in kind.body if isinstance(node, Function)}
        for name, method in methods.items() if "__init__" not in methods else []:
            if name.strip("_").lower() in ("init", "innit", "constructor"):
                cause = f"`{name}` does not run when the object is made."
                fix = "Name it `__init__`, with two `_` on each side."
                return file.slip(method, SlipKind.SPELLING, cause, fix)
    return None


def missing_method(sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain an error that comes from what one of the learner's classes lacks."""
    for pattern, (use, method) in SPECIAL_METHODS.items():
        found = re.match(pattern, error_info.message)
        for file in (File(name, sources) for name in sources.code if found):
            for kind in file.every(ast.ClassDef):
                if found and kind.name == found[1]:
                    cause = f"A {kind.name} cannot be used with {use} yet."
                    fix = f"Give the class a method named `{method}`, with two `_` on each side."
                    return file.slip(kind, SlipKind.RUN_TIME_ERROR, cause, fix)
    return None


def self_in_a_test(file: File, test: Function) -> Slip | None:
    """A test in a class needs `self`, and one outside must not have it."""
    is_a_method, parameters = test not in file.tree.body, [each.arg for each in test.args.args]
    if is_a_method and not parameters and not test.decorator_list:
        cause, fix = f"{test.name} is in a class, but has no `self`.", "Put `self` in its brackets."
    elif not is_a_method and parameters[:1] == ["self"]:
        cause, fix = f"{test.name} has `self`, but is not in a class.", "Delete `self`."
    else:
        return None
    return file.slip(test, SlipKind.RUN_TIME_ERROR, cause, fix)
