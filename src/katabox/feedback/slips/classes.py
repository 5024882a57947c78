"""Slips in writing a class or a `def`, which show only later, as an error on another line."""

import ast
import re

from katabox.actions import STATEMENT
from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import is_set
from katabox.judge.source.sources import Function, Sources, last_name
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import ErrorInfo

from .error_site import ErrorSite
from .source_file import SourceFile, spans
from .wrong_types import type_words

SPECIAL_METHODS = {
    r"object of type '(\w+)' has no len": ("`len(...)`", "__len__"),
    r"'(\w+)' object is not subscriptable": ("square brackets", "__getitem__"),
    r"argument of type '(\w+)' is not": ("`in`", "__contains__"),
    r"'(\w+)' object is not iterable": ("`for` or `list(...)`", "__iter__"),
}
LACKS_A_MEMBER = re.compile(r"'(\w+)' object has no attribute '(\w+)'")
LACKS_ARGUMENTS = re.compile(r"([\w.]+)\(\) missing (\d+) required positional")


def methods_of(kind: ast.ClassDef) -> dict[str, Function]:
    return {node.name: node for node in kind.body if isinstance(node, Function)}


def class_at(site: ErrorSite) -> ast.ClassDef | None:
    return next((kind for kind in site.file.every(ast.ClassDef) if spans(kind, site.place)), None)


def not_kept(site: ErrorSite, name: str) -> Slip | None:
    """Explain a name that only `__init__` has, because it was set without `self.`."""
    kind = class_at(site)
    start = methods_of(kind).get("__init__") if kind else None
    if start is None:
        return None
    nodes = list(ast.walk(start))
    if any(isinstance(node, ast.Attribute) and node.attr == name for node in nodes):
        return None
    cause = say("`{name}` is a variable of `__init__` alone, and ends with it.", name=name)
    for node in nodes:
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
            fix = say("Write `self.{name}`, here and in the other methods.", name=name)
            return site.file.slip(node, SlipKind.LOST_VALUE, cause, fix, f"self.{name}")
    if name in (parameter.arg for parameter in start.args.args[1:]):
        fix = say("Add `self.{name} = {name}`, and use `self.{name}` after that.", name=name)
        return site.file.slip(start, SlipKind.LOST_VALUE, cause, fix)
    return None


def misspelt_init(file: SourceFile) -> Slip | None:
    for kind in file.every(ast.ClassDef):
        methods = methods_of(kind)
        for name, method in methods.items() if "__init__" not in methods else []:
            if name.strip("_").lower() in ("init", "innit", "constructor"):
                cause = say("`{name}` does not run when the object is made.", name=name)
                fix = say("Name it `__init__`, with two `_` on each side.")
                return file.slip(method, SlipKind.SPELLING, cause, fix)
    return None


def misnamed_set_up(site: ErrorSite, attribute: str) -> Slip | None:
    """Explain an attribute that a class of tests sets only in a method that nothing calls."""
    if (kind := class_at(site)) is None:
        return None
    right = "setUp" if "TestCase" in map(last_name, kind.bases) else "setup_method"
    called = {last_name(call) for call in site.file.every(ast.Call)}
    for name, method in methods_of(kind).items():
        stores = (n for n in ast.walk(method) if isinstance(n, ast.Attribute))
        sets_it = any(n.attr == attribute and isinstance(n.ctx, ast.Store) for n in stores)
        is_run = name in (right, *called) or name.startswith("test") or method.decorator_list
        if sets_it and not is_run:
            cause = say(
                "`{name}` never runs, so `self.{attribute}` is not set.",
                name=name,
                attribute=attribute,
            )
            fix = say("Rename it to `{right}`.", right=right)
            return site.file.slip(method, SlipKind.SPELLING, cause, fix)
    return None


def missing_method(sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain an error that comes from what one of the learner's classes lacks."""
    for pattern, (use, method) in SPECIAL_METHODS.items():
        found = re.match(pattern, error_info.message)
        for file in (SourceFile(name, sources) for name in sources.code if found):
            for kind in file.every(ast.ClassDef):
                if found and kind.name == found[1]:
                    cause = say(
                        "A {kind} cannot be used with {use} yet.", kind=kind.name, use=say(use)
                    )
                    fix = say(
                        "Give the class a method named `{method}`, with two `_` on each side.",
                        method=method,
                    )
                    return file.slip(kind, SlipKind.RUN_TIME_ERROR, cause, fix)
    return None


def missing_member(lesson: Lesson, sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain an answer or an object that lacks what a right call asks of it."""
    found = LACKS_A_MEMBER.match(error_info.message)
    if not (found and lesson.code_file in sources.code) or found[1] == "NoneType":
        return None
    file, (kind, name) = SourceFile(lesson.code_file, sources), found.groups()
    if own := next((each for each in file.every(ast.ClassDef) if each.name == kind), None):
        cause = say("Your class {kind} has no `{name}` yet.", kind=kind, name=name)
        fix = say("Add it, spelt as {it} spells it.", it=STATEMENT)
        return misspelt_init(file) or file.slip(own, SlipKind.RUN_TIME_ERROR, cause, fix)
    functions = [n for n in file.every(ast.FunctionDef) if n.name in lesson.exercise.names]
    holders = [each.name for each in file.every(ast.ClassDef) if name in members_of(each)]
    if len(functions) != 1:
        return None
    cause = say(
        "`{function}` returns {kind}, which has no `.{name}`.",
        function=functions[0].name,
        kind=type_words(kind),
        name=name,
    )
    fix = say("Return an object that has one, as {it}'s examples do.", it=STATEMENT)
    if holders:
        fix = say("Return a `{kind}(...)`, with the values in its brackets.", kind=holders[0])
    returns = [node for node in ast.walk(functions[0]) if isinstance(node, ast.Return)]
    last = max(returns, key=lambda node: node.lineno, default=functions[0])
    return file.slip(last, SlipKind.RUN_TIME_ERROR, cause, fix)


def members_of(kind: ast.ClassDef) -> set[str]:
    return {*methods_of(kind), *map(last_name, filter(is_set, ast.walk(kind)))}


def endless_items(lesson: Lesson, sources: Sources, example: str) -> Slip | None:
    """Explain a `list(...)` or an `in` that never ends, in code that has no loop to blame."""
    if lesson.code_file not in sources.code or not re.search(r"\blist\(| in ", example):
        return None
    file = SourceFile(lesson.code_file, sources)
    for methods in map(methods_of, file.every(ast.ClassDef)):
        if (
            "__getitem__" in methods
            and "__iter__" not in methods
            and not any(file.every(ast.While))
        ):
            cause = say(
                "`list(...)` and `in` ask `__getitem__` for one index after another, "
                "and stop only when it raises IndexError."
            )
            fix = say("Make it return the item, and raise that error past the end.")
            return file.slip(methods["__getitem__"], SlipKind.RUN_TIME_ERROR, cause, fix)
    return None


def sides_swapped(site: ErrorSite, name: str) -> Slip | None:
    """Find `capacity = self.capacity`."""
    for node in site.file.every(ast.Assign):
        if node.lineno == site.place.line and ast.unparse(node) == f"{name} = self.{name}":
            cause = say("`=` stores what is on its right in what is on its left.")
            fix = say("Swap the two sides: `self.{name} = {name}`.", name=name)
            is_given = name in site.values
            mended = f"self.{name} = {name}"
            return site.file.slip(node, SlipKind.SPELLING, cause, fix, mended) if is_given else None
    return None


def missing_default(lesson: Lesson, sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain a call that leaves out an argument, as the reference allows."""
    found = LACKS_ARGUMENTS.match(error_info.message)
    if not (found and lesson.code_file in sources.code):
        return None
    file = SourceFile(lesson.code_file, sources)
    own, reference = (defined(tree, found[1]) for tree in (file.tree, ast.parse(lesson.solution)))
    if own is None or reference is None:
        return None
    given = len(own.args.args) - len(own.args.defaults) - int(found[2])
    defaults = dict(enumerate(reference.args.defaults, required_by(reference)))
    if given not in defaults:
        return None
    name, default = own.args.args[given].arg, defaults[given]
    cause = say("{it:capital} lets a call leave out `{name}`.", it=STATEMENT, name=name)
    value = ast.unparse(default) if isinstance(default, ast.Constant) else "..."
    fix = say("Give it a default in the `def`: `{name}={value}`.", name=name, value=value)
    return file.slip(own, SlipKind.RUN_TIME_ERROR, cause, fix)


def required_by(function: Function) -> int:
    return len(function.args.args) - len(function.args.defaults)


def defined(tree: ast.Module | ast.ClassDef, path: str) -> Function | None:
    """Find a function by a name such as `Game.roll`."""
    name, _, rest = path.partition(".")
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name == name:
            return defined(node, rest)
        if isinstance(node, Function) and node.name == name:
            return node
    return None
