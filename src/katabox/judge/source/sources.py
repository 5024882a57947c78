"""A learner's Python files, parsed but never run."""

import ast
import re
import warnings
from collections import deque
from collections.abc import Iterator

from katabox.judge.findings import Finding, Kind
from katabox.protocol.facts import Place
from katabox.protocol.work import CONFTEST, Work, base_name, module_name

from .settings import settings_of

CONFLICT_MARKER = re.compile(rb"^(?:<{7} |={7}\r?$|>{7} )", re.MULTILINE)
NOT_UTF8 = re.compile(r"codec can't decode|Non-UTF-8|encoding declar")
LARGEST_SOURCE = 1_000_000
LEARNERS_FILE = "<learner>"
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Sources:
    def __init__(self, work: Work) -> None:
        self.work, self.settings = work, settings_of(work)
        self.trees: dict[str, ast.Module] = {}
        self.walked: dict[str, list[ast.AST]] = {}
        self.unreadable: dict[str, Finding] = {}
        for name in (name for name in work if name.endswith(".py")):
            try:
                self.trees[name] = parse(work[name])
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.unreadable[name] = unreadable(name, work[name], error)
        ignored = [path for file in self.trees for path in ignored_by(file, self.trees[file])]
        self.settings = self.settings._replace(ignored=(*self.settings.ignored, *ignored))
        chosen = sorted(filter(self.settings.chooses, self.trees), key=self.settings.place_of)
        self.tests = {name: self.trees[name] for name in chosen}
        self.code = {
            name: tree
            for name, tree in self.trees.items()
            if not self.settings.is_test_file(name) and base_name(name) != CONFTEST
        }

    def nodes(self, file: str) -> list[ast.AST]:
        """Return every node of a file. Many readers want them, and walking is slow."""
        if file not in self.walked:
            self.walked[file] = list(ast.walk(self.trees[file]))
        return self.walked[file]

    def line_at(self, place: Place | None) -> str:
        lines = self.work.get(place.file, b"").splitlines() if place else []
        if place is None or not 0 < place.line <= len(lines):
            return ""
        return lines[place.line - 1].decode("utf-8-sig", "replace").strip()[:200]

    def imported_from(self, name: str) -> set[str]:
        """Return this file and all the learner's files that it imports, directly or not."""
        by_module = {module_name(file): file for file in [*self.trees, *self.unreadable]}
        found, unread = {name}, [name]
        while unread:
            importer = unread.pop()
            for module, _ in imported_modules(
                self.nodes(importer) if importer in self.trees else []
            ):
                if (file := by_module.get(module)) and file not in found:
                    found.add(file)
                    unread.append(file)
        return found


def parse(source: bytes) -> ast.Module:
    if len(source) > LARGEST_SOURCE:
        raise ValueError(f"it is over {LARGEST_SOURCE // 1_000_000} MB")
    # A learner's warnings are silenced by this name: a `with` would not be safe in two threads.
    warnings.filterwarnings("ignore", module=LEARNERS_FILE)
    tree = ast.parse(source, LEARNERS_FILE)
    compile(tree, LEARNERS_FILE, "exec", dont_inherit=True)  # Finds `return` outside a function.
    return tree


def ignored_by(file: str, tree: ast.Module) -> Iterator[str]:
    """Read a conftest's plain lists, since a file that cannot be parsed never gets to a sandbox."""
    for node in tree.body if base_name(file) == CONFTEST else ():
        match node:
            case ast.Assign([ast.Name("collect_ignore" | "collect_ignore_glob")], ast.List(paths)):
                written = (path.value for path in paths if isinstance(path, ast.Constant))
                yield from (f"{file.removesuffix(CONFTEST)}{path!s}" for path in written)


def unreadable(file: str, source: bytes, error: Exception) -> Finding:
    line = getattr(error, "lineno", None)

    def found(kind: Kind, **facts: object) -> Finding:
        return Finding(kind, {"file": file, **facts}, Place(file, line) if line else None)

    if marker := CONFLICT_MARKER.search(source):
        first = source.count(b"\n", 0, marker.start()) + 1
        return found(Kind.MERGE_CONFLICT, line=Place(file, first))
    if b"\0" in source or NOT_UTF8.search(str(error)):
        return found(Kind.NOT_UTF8)
    if len(source) > LARGEST_SOURCE:
        return found(Kind.TOO_LARGE, megabytes=LARGEST_SOURCE // 1_000_000)
    if not isinstance(error, SyntaxError):
        return found(Kind.NOT_PYTHON, reason=str(error)) if str(error) else found(Kind.TOO_DEEP)
    kind = Kind.INDENTATION if isinstance(error, IndentationError) else Kind.SYNTAX
    return found(kind, line=Place(file, line or 0), reason=error.msg)


def imported_modules(nodes: list[ast.AST]) -> Iterator[tuple[str, int]]:
    """Yield each dotted name that the code may import, with its line."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module, node.lineno
            yield from ((f"{node.module}.{alias.name}", node.lineno) for alias in node.names)
        elif isinstance(node, ast.Call) and last_name(node.func) in ("__import__", "import_module"):
            named = [arg.value for arg in node.args[:1] if isinstance(arg, ast.Constant)]
            yield from ((str(module), node.lineno) for module in named)


def last_name(node: ast.AST) -> str:
    """Return `c` for the expressions `c`, `a.b.c` and `a.b.c(...)`."""
    if isinstance(node, ast.Call):
        return last_name(node.func)
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of a scope, including its definitions but not what is inside them."""
    waiting = deque(ast.iter_child_nodes(node))
    while waiting:
        child = waiting.popleft()
        yield child
        if not isinstance(child, Function | ast.Lambda | ast.ClassDef):
            waiting += ast.iter_child_nodes(child)
