"""The rules verdict's reading of the source: output, forbidden built-ins, imports of katabox."""

import ast
from collections.abc import Iterator

from katabox.judge.findings import Finding, Kind
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Place
from katabox.protocol.work import module_name

from .names import Module, Use, without_main_block
from .sources import Function, Sources, imported_modules

PRINTERS = ("print", "pprint.pprint", "pprint.pp")
STREAMS = ("sys.stdout", "sys.stderr", "sys.__stdout__", "sys.__stderr__")
STREAM_WRITERS = tuple(
    f"{stream}.{method}" for stream in STREAMS for method in ("write", "writelines", "buffer.write")
)


def rule_problems(lesson: Lesson, sources: Sources) -> tuple[list[Finding], list[Finding]]:
    """Return the places that print, and the other broken rules."""
    modules = modules_of(sources)
    reached = sorted(reachable_uses(lesson, modules), key=lambda use: (use.file, use.node.lineno))
    places = dict.fromkeys(use.place for use in reached if is_output(use) and not lesson.may_print)
    searched = modules.values() if lesson.exercise.forbidden else []
    anywhere = [use for module in searched for use in uses_in_the_kata(lesson, module)]
    own = {f".{n.name}" for f in sources.code for n in sources.nodes(f) if isinstance(n, Function)}
    uses = [use for use in reached + anywhere if use.name not in own]
    broken = forbidden_uses(lesson, uses) + katabox_imports(sources)
    return [Finding(Kind.PRINTS, {}, place) for place in places], broken


def modules_of(sources: Sources) -> dict[str, Module]:
    return {
        module_name(file): Module(file, tree, sources.nodes(file))
        for file, tree in sources.code.items()
    }


def reachable_uses(lesson: Lesson, modules: dict[str, Module]) -> Iterator[Use]:
    """Yield every use in the kata's functions and in whatever they may call."""
    waiting = [f"{lesson.id}.{name}" for name in lesson.exercise.names]
    waiting += [f".{word}" for word in lesson.promised_words]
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
                    caller = None if part is definition else name_that_calls(part)
                    waits = caller is not None and caller not in seen
                    (methods.setdefault(str(caller), []) if waits else parts).append((module, part))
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


def name_that_calls(part: ast.AST) -> str | None:
    """Return `.name` for a method that runs only when it is named, unlike `__len__`."""
    return f".{part.name}" if isinstance(part, Function) and not part.name.endswith("__") else None


def is_output(use: Use) -> bool:
    if use.name not in PRINTERS:
        return use.name in STREAM_WRITERS
    keywords = use.call.keywords if use.call else []
    targets = [ast.unparse(k.value) for k in keywords if k.arg in ("file", "stream")]
    return all(target.endswith(("stdout", "stderr")) for target in targets)


def uses_in_the_kata(lesson: Lesson, module: Module) -> Iterator[Use]:
    """A `main` is the learner's own affair, unless the kata is a program."""
    if module.file in lesson.given_files:
        return
    for node in (module.tree if lesson.is_program else without_main_block(module.tree)).body:
        if lesson.is_program or not (isinstance(node, Function) and node.name == "main"):
            yield from module.uses(node)


def forbidden_uses(lesson: Lesson, uses: list[Use]) -> list[Finding]:
    found = dict.fromkeys(
        (name, use.place)
        for use in uses
        for name in lesson.exercise.forbidden
        if f"{use.name}.".startswith(f"{name}.") or is_method_call(use, name)
    )
    return [Finding(Kind.FORBIDDEN, {"name": name}, place) for name, place in found]


def is_method_call(use: Use, forbidden: str) -> bool:
    kind, dot, method = forbidden.partition(".")
    return kind in ("str", "list", "dict", "set", "int") and use.name == dot + method


def katabox_imports(sources: Sources) -> list[Finding]:
    places = dict.fromkeys(
        Place(file, line)
        for file in sources.code | sources.tests
        for module, line in imported_modules(sources.nodes(file))
        if module.partition(".")[0] == "katabox"
    )
    return [Finding(Kind.IMPORTS_KATABOX, {}, place) for place in places]
