"""What each name in a learner's source stands for, through scopes and imports."""

import ast
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from katabox.protocol.facts import Place
from katabox.protocol.work import module_name

from .sources import Function, outside_functions

Scope = Function | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Use(NamedTuple):
    """A name in the source, traced back through imports: `sys.stdout.write`, or `.format`."""

    name: str
    file: str
    node: ast.expr
    call: ast.Call | None

    @property
    def place(self) -> Place:
        return Place(self.file, self.node.lineno)


class Module:
    def __init__(self, file: str, tree: ast.Module, nodes: list[ast.AST]) -> None:
        self.file, self.tree, self.name = file, tree, module_name(file)
        self.imports: dict[str, str] = {}
        self.starred: list[str] = []
        for node in nodes:
            self.note_import(node)
        self.definitions: dict[str, list[ast.AST]] = {}
        for node in outside_functions(without_main_block(tree)):
            for name in names_defined_by(node):
                self.definitions.setdefault(name, []).append(node)

    def note_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            self.imports |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name == "*":
                    self.starred.append(str(node.module))
                self.imports[alias.asname or alias.name] = f"{node.module}.{alias.name}"

    def uses(self, root: ast.AST) -> Iterator[Use]:
        waiting: list[tuple[ast.AST, frozenset[str], ast.AST | None]] = [(root, frozenset(), None)]
        while waiting:
            node, local, parent = waiting.pop()
            if isinstance(node, Scope):
                local |= local_names(node)
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                call = parent if isinstance(parent, ast.Call) and parent.func is node else None
                yield from (Use(name, self.file, node, call) for name in self.meanings(node, local))
            waiting += [(child, local, node) for child in ast.iter_child_nodes(node)]

    def meanings(self, node: ast.expr, local: frozenset[str]) -> list[str]:
        if isinstance(node, ast.Attribute):
            owners = [name for name in self.meanings(node.value, local) if name[0] != "."]
            return [
                f".{node.attr}",
                *(f"{o}.{node.attr}".removeprefix("builtins.") for o in owners),
            ]
        if not isinstance(node, ast.Name) or node.id in local:
            return []
        if node.id in self.definitions:
            return [f"{self.name}.{node.id}"]
        if node.id in self.imports:
            return [self.imports[node.id].removeprefix("builtins.")]
        return [node.id, *(f"{module}.{node.id}" for module in self.starred)]


def without_main_block(tree: ast.Module) -> ast.Module:
    def is_main_block(node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and "__main__" in ast.dump(node.test) and not node.orelse

    return ast.Module([node for node in tree.body if not is_main_block(node)], [])


def names_defined_by(node: ast.AST) -> list[str]:
    if isinstance(node, Function | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return [name.id for name in ast.walk(node) if is_stored(name)]
    return []


def is_stored(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def local_names(scope: ast.AST) -> set[str]:
    names = set()
    for node in outside_functions(scope):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif is_stored(node):
            names.add(node.id)
        elif isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
    return names


def is_set(node: ast.AST) -> bool:
    """Like `is_stored`, but an attribute or an item counts too."""
    return isinstance(getattr(node, "ctx", None), ast.Store)
