"""The rules verdict's reading of the source: output, forbidden built-ins, imports of katabox."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from .lesson import Lesson
from .report import Problem
from .sources import Function, Sources, imported_modules, module_name, outside_functions

PRINTERS = ("print", "pprint.pprint", "pprint.pp")
STREAMS = ("sys.stdout", "sys.stderr", "sys.__stdout__", "sys.__stderr__")
STREAM_WRITERS = tuple(
    f"{stream}.{method}" for stream in STREAMS for method in ("write", "writelines", "buffer.write")
)
Scope = Function | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True)
class Use:
    """A name in the source, traced back through imports: `sys.stdout.write`, or `.format`."""

    name: str
    file: str
    node: ast.expr
    call: ast.Call | None

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.node.lineno}"


class Module:
    def __init__(self, file: str, tree: ast.Module) -> None:
        self.file, self.tree, self.name = file, tree, module_name(file)
        self.imports: dict[str, str] = {}
        self.starred: list[str] = []
        for node in ast.walk(tree):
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


def rule_problems(lesson: Lesson, sources: Sources) -> tuple[list[Problem], list[Problem]]:
    """Return the places that print, and the other broken rules."""
    modules = {module_name(file): Module(file, tree) for file, tree in sources.code.items()}
    reached = sorted(reachable_uses(lesson, modules), key=lambda use: (use.file, use.node.lineno))
    places = dict.fromkeys(use.place for use in reached if is_output(use))
    anywhere = [use for module in modules.values() for use in uses_outside_main(module)]
    own = {
        f".{n.name}" for m in modules.values() for n in ast.walk(m.tree) if isinstance(n, Function)
    }
    uses = [use for use in reached + anywhere if use.name not in own]
    broken = forbidden_uses(lesson, uses) + katabox_imports(sources)
    return [printing_problem(place) for place in places], list(map(Problem, dict.fromkeys(broken)))


def printing_problem(place: str) -> Problem:
    where = f" at {place}" if place else ""
    return Problem(f"The kata prints{where}. Return values, and leave printing to the caller.")


def reachable_uses(lesson: Lesson, modules: dict[str, Module]) -> Iterator[Use]:
    """Yield every use in the kata's functions and in whatever they may call."""
    waiting = [f"{lesson.id}.{name}" for name in lesson.exercise.names]
    waiting += [f".{word}" for word in lesson.promised_words()]
    seen: set[str] = set()
    methods: dict[str, list[tuple[Module, ast.AST]]] = {}
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        owner, _, member = name.rpartition(".")
        parts = [] if owner else methods.pop(name, [])
        if module := modules.get(owner):
            waiting += module.meanings(ast.Name(member), frozenset())
            for definition in module.definitions.get(member, []):
                for part in class_parts(definition):
                    key = f".{part.name}" if is_plain_method(part, definition) else ""  # type: ignore[attr-defined]
                    if key and key not in seen:
                        methods.setdefault(key, []).append((module, part))
                    else:
                        parts.append((module, part))
        for module, part in parts:
            for use in module.uses(part):
                if not is_a_built_ins_method(use):
                    waiting.append(use.name)
                yield use


def is_a_built_ins_method(use: Use) -> bool:
    """`self.items.pop()` is hardly the learner's own `pop`. If it is, the run will show it."""
    is_on_self = ast.unparse(use.node) == f"self{use.name}"
    return (
        use.name[0] == "."
        and not is_on_self
        and any(hasattr(t, use.name[1:]) for t in (list, dict, set, str))
    )


def class_parts(definition: ast.AST) -> list[ast.AST]:
    """Split a class, since a method that nothing calls is not part of the kata."""
    if isinstance(definition, ast.ClassDef):
        return [*definition.bases, *definition.decorator_list, *definition.body]
    return [definition]


def is_plain_method(part: ast.AST, definition: ast.AST) -> bool:
    return part is not definition and isinstance(part, Function) and not part.name.endswith("__")


def is_output(use: Use) -> bool:
    if use.name not in PRINTERS:
        return use.name in STREAM_WRITERS
    keywords = use.call.keywords if use.call else []
    targets = [ast.unparse(k.value) for k in keywords if k.arg in ("file", "stream")]
    return all(target.endswith(("stdout", "stderr")) for target in targets)


def uses_outside_main(module: Module) -> Iterator[Use]:
    for node in without_main_block(module.tree).body:
        if not (isinstance(node, Function) and node.name == "main"):
            yield from module.uses(node)


def forbidden_uses(lesson: Lesson, uses: list[Use]) -> list[str]:
    return [
        f"{use.place} uses {name}, which this kata asks you to do without."
        for use in uses
        for name in lesson.exercise.forbidden
        if f"{use.name}.".startswith(f"{name}.") or is_method_call(use, name)
    ]


def is_method_call(use: Use, forbidden: str) -> bool:
    kind, dot, method = forbidden.partition(".")
    return kind in ("str", "list", "dict", "set", "int") and use.name == dot + method


def katabox_imports(sources: Sources) -> list[str]:
    return [
        f"{file}, line {line} imports katabox. Write the kata yourself, and test your own code."
        for file, tree in (sources.code | sources.tests).items()
        for module, line in imported_modules(tree)
        if module.partition(".")[0] == "katabox"
    ]


def without_main_block(tree: ast.Module) -> ast.Module:
    def is_main_block(node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and "__main__" in ast.dump(node.test) and not node.orelse

    return ast.Module([node for node in tree.body if not is_main_block(node)], [])


def names_defined_by(node: ast.AST) -> list[str]:
    if isinstance(node, Function | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return [name.id for name in ast.walk(node) if is_stored(name)]  # type: ignore[attr-defined]
    return []


def is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def local_names(scope: ast.AST) -> set[str]:
    names = set()
    for node in outside_functions(scope):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and is_stored(node):
            names.add(node.id)
        elif isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
    return names
