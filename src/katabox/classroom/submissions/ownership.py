"""Which kata each name in a student's tests serves: the one being graded, others, both or none.

A member's name begins with a dot. So `.a` is `self.a`, and also the fixture `a`.
`aids.a` is a name in an imported module.
"""

import ast
import re
from collections import ChainMap
from collections.abc import Collection, Container, Iterator, Mapping
from enum import Flag
from functools import reduce
from operator import or_

from katabox.judge.source.names import is_set, is_stored
from katabox.protocol.work import CONFTEST, base_name, module_name

Katas = Mapping[str, Collection[str]]  # The names that each defines, by its module.
Import = ast.Import | ast.ImportFrom
RUN_BY_PYTEST = ("test", "setup", "teardown", "pytest_")


class Owner(Flag):
    NOBODY, OURS, THEIRS = 0, 1, 2


NOBODY, OURS, THEIRS = Owner.NOBODY, Owner.OURS, Owner.THEIRS
Owners = dict[str, Owner]  # By name.


class Ownership:
    def __init__(self, trees: Mapping[str, ast.Module], own: Katas, others: Katas) -> None:
        self.trees, self.known = trees, dict[str, Owners]()
        self.files = {module_name(base_name(file)): file for file in trees}
        self.katas = {module: (THEIRS, names) for module, names in others.items()}
        self.katas |= {module: (OURS, names) for module, names in own.items()}

    def in_file(self, file: str) -> Owners:
        if file not in self.known:
            self.known[file] = {}  # Imports may go in a circle.
            tree, owners = self.trees[file], Owners()
            own = {name for node in tree.body for name in defined_by(node)}
            for conftest in (other for other in self.trees if base_name(other) == CONFTEST):
                offered = self.in_file(conftest)
                owners |= {name: offered[name] for name in offered.keys() - own if name[0] == "."}
            for node in ast.walk(tree):
                for alias in node.names if isinstance(node, Import) else ():
                    owners |= self.imported(node, alias)
            self.known[file] = with_definitions(tree.body, owners)
        return self.known[file]

    def imported(self, node: ast.AST, alias: ast.alias) -> Owners:
        is_whole = not isinstance(node, ast.ImportFrom)
        module = (getattr(node, "module", None) or alias.name).rpartition(".")[2]
        bound = alias.asname or alias.name.partition(".")[0]
        if module in self.katas:
            owner, names = self.katas[module]
            return dict.fromkeys(names if bound == "*" else [bound], owner)
        offered = self.in_file(self.files[module]) if module in self.files else {}
        if is_whole:
            return {f"{bound}.{name}": owner for name, owner in offered.items()}
        if bound == "*":
            return offered
        return {dot + bound: offered.get(dot + alias.name, NOBODY) for dot in ("", ".")}


def with_definitions(body: list[ast.stmt], outer: Owners, is_a_class: bool = False) -> Owners:
    """A variable, a helper or a fixture belongs to the kata that it uses."""
    owners, before = dict(outer), None
    variables = {name for node in body for name in defined_by(node, is_a_class)}
    while owners != before:
        before = dict(owners)
        for node in body:
            names = defined_by(node, is_a_class) | (changed_by(node) & variables)
            defined = dict.fromkeys(names, owner_of(node, owners))
            if isinstance(node, ast.FunctionDef):
                local = local_to(node)
                for step, owner in steps_of(node, owners):
                    defined |= dict.fromkeys(set_by(step) - local, owner)
            for name, owner in defined.items():
                owners[name] = owners.get(name, NOBODY) | owner
    return owners


def steps_of(function: ast.FunctionDef, outer: Owners) -> list[tuple[ast.stmt, Owner]]:
    """Follow a function in order, since one variable may hold each kata's answer in turn."""
    local = dict.fromkeys(local_to(function), NOBODY)
    local |= {fixture[1:]: outer.get(fixture, NOBODY) for fixture in fixtures_of(function)}
    steps, waiting = [], function.body[::-1]
    owners = ChainMap(local, outer)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.For) and not owner_of(node.iter, owners) and not node.orelse:
            owners.update(dict.fromkeys(set_by(node.target), NOBODY))
            waiting += node.body[::-1]
        else:
            owner = owner_of(node, owners)
            owners.update(dict.fromkeys(set_by(node) | (changed_by(node) & owners.keys()), owner))
            steps.append((node, owner))
    return steps


def owner_of(node: ast.AST, owners: Mapping[str, Owner]) -> Owner:
    return reduce(or_, (owners.get(name, NOBODY) for name in read_by(node)), NOBODY)


def read_by(node: ast.AST, without: Container[ast.AST] = ()) -> Iterator[str]:
    """Yield the names that it takes from outside itself."""
    waiting = [(node, set[str]())]
    while waiting:
        part, local = waiting.pop()
        name = name_of(part.target if isinstance(part, ast.AugAssign) else part)
        if name and not is_set(part) and name.partition(".")[0] not in local:
            yield name
        yield from fixtures_of(part)
        inner = local | own if (own := local_to(part)) else local
        outside = getattr(part, "decorator_list", ())
        children = (child for child in ast.iter_child_nodes(part) if child not in without)
        waiting += [(child, local if child in outside else inner) for child in children]


def is_a_helper(node: ast.AST) -> bool:
    """Whether it is a function that runs only if the student's own lines call it."""
    is_plain = isinstance(node, ast.FunctionDef) and not node.decorator_list
    return is_plain and not getattr(node, "name", "").lower().startswith(RUN_BY_PYTEST)


def fixtures_of(node: ast.AST) -> set[str]:
    if not isinstance(node, ast.FunctionDef) or is_a_helper(node):
        return set()
    marks = (mark for mark in node.decorator_list if isinstance(mark, ast.Call) and mark.args)
    marks = (mark for mark in marks if all(keyword.arg != "indirect" for keyword in mark.keywords))
    given = {word for mark in marks for word in re.findall(r"\w+", ast.unparse(mark.args[0]))}
    return {f".{parameter.arg}" for parameter in node.args.args if parameter.arg not in given}


def local_to(node: ast.AST) -> set[str]:
    """A loop's variable counts too, since nothing relies on what an earlier loop left in it."""
    match node:
        case ast.For(target):
            return set_by(target)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return {name for loop in node.generators for name in set_by(loop.target)}
        case ast.FunctionDef() | ast.Lambda():
            parts = list(ast.walk(node))
            names = {part.arg for part in parts if isinstance(part, ast.arg)} - {"self", "cls"}
            names |= {part.id for part in parts if is_stored(part)}
            return names.difference(*(part.names for part in parts if isinstance(part, ast.Global)))
    return set()


def name_of(node: ast.AST) -> str:
    match node:
        case ast.Attribute(ast.Name("self" | "cls"), name):
            return f".{name}"
        case ast.Attribute(ast.Name(module), name):
            return f"{module}.{name}"
        case ast.Name(name):
            return name
    return ""


def defined_by(node: ast.stmt, is_in_a_class: bool = False) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name, f".{node.name}"}
    names = set_by(node).difference(*map(local_to, ast.walk(node)))
    return names | {f".{name}" for name in names if is_in_a_class}


def set_by(node: ast.AST) -> set[str]:
    return {name_of(part) for part in ast.walk(node) if is_set(part)} - {""}


def changed_by(node: ast.stmt) -> set[str]:
    """Return `a` for `a.append(...)` and for `a[...] = ...`, in a loop too."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(whole))) | ast.Assign([ast.Subscript(whole)]):
            return {name_of(whole)}
        case ast.For(body=body) | ast.If(body=body):
            return {name for line in body for name in changed_by(line)}
    return set()
