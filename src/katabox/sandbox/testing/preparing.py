"""Compiling a learner's test file so that each assertion can be watched."""

import ast
from types import CodeType

from katabox.protocol.work import is_taken, is_test_file

from ..loading import as_written

GUARD = "__each_assertion__"
OPERATORS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
UNITTEST_OPERATORS = {
    "assertNotEqual": "!=",
    "assertIs": "is",
    "assertIsNot": "is not",
    "assertIn": "in",
    "assertNotIn": "not in",
    "assertLess": "<",
    "assertGreater": ">",
    "assertLessEqual": "<=",
    "assertGreaterEqual": ">=",
}
OF_ONE_VALUE = ("assertTrue", "assertFalse", "assertIsNone", "assertIsNotNone")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def prepared(file: str, source: bytes, path: str) -> CodeType:
    if not is_test_file(file):
        return as_written(file, source, path)
    tree = ast.parse(source, path)
    tests = {n.name for n in tree.body if isinstance(n, DEFINITIONS) and n.name.startswith("test")}
    tree.body = Preparation(file, tests).block(tree.body, is_in_a_function=False)
    return compile(tree, path, "exec", dont_inherit=True)


class Preparation:
    """Visits statements alone: that is several times quicker than visiting every node."""

    def __init__(self, file: str, tests: set[str]) -> None:
        self.folders, self.tests = file.split("/")[:-1], tests

    def block(self, statements: list[ast.stmt], is_in_a_function: bool) -> list[ast.stmt]:
        return [self.statement(statement, is_in_a_function) for statement in statements]

    def statement(self, node: ast.stmt, is_in_a_function: bool) -> ast.stmt:
        is_assertion = isinstance(node, ast.Assert) or called(node).startswith(".assert")
        if not is_in_a_function and (is_assertion or called(node) in self.tests):
            return ast.copy_location(ast.Pass(), node)  # It is no test, and gets a note.
        if is_assertion:
            return guarded(node)
        if isinstance(node, ast.ImportFrom) and node.level:
            return self.absolute(node)
        if isinstance(node, ast.ImportFrom):  # An editor may write `from ticket.ticket import`.
            folder, _, module = (node.module or "").partition(".")
            node.module = module if folder == module and not is_taken(folder) else node.module
        is_in_a_function |= isinstance(node, DEFINITIONS)
        for owner in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for part in ("body", "orelse", "finalbody"):
                if statements := getattr(owner, part, None):
                    setattr(owner, part, self.block(statements, is_in_a_function))
        return node

    def absolute(self, node: ast.ImportFrom) -> ast.stmt:
        """The kata's folder is not a package here, whatever `__init__.py` it has."""
        package = self.folders[: max(0, len(self.folders) - node.level + 1)]
        module = ".".join([*package, *filter(None, [node.module])])
        found = ast.ImportFrom(module, node.names, 0) if module else ast.Import(node.names)
        return ast.copy_location(found, node)


def called(node: ast.stmt) -> str:
    """Return `f` for the statement `f(...)`, and `.f` for `a.f(...)`."""
    call = node.value if isinstance(node, ast.Expr) else None
    if not isinstance(call, ast.Call):
        return ""
    return (
        f".{call.func.attr}"
        if isinstance(call.func, ast.Attribute)
        else getattr(call.func, "id", "")
    )


def guarded(node: ast.stmt) -> ast.stmt:
    """Return `with GUARD(operator):` around the assertion, with each side passed through GUARD."""
    operator = ""
    if isinstance(node, ast.Assert):
        test = node.test
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            return part_by_part(node, test.values)
        if isinstance(test, ast.Compare):
            operator = watch_sides(test)
        elif isinstance(test, ast.UnaryOp):
            test.operand = watched(test.operand)
        else:
            node.test = watched(test)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = called(node)[1:]
        operator = UNITTEST_OPERATORS.get(method, "==" if method.endswith("Equal") else "")
        count = 2 if operator else method in OF_ONE_VALUE
        first = next(iter(node.value.args), None)
        if method == "assertTrue" and isinstance(first, ast.Compare):
            operator = watch_sides(first)
        else:
            node.value.args[:count] = map(watched, node.value.args[:count])
    entering = guards_call("comparing", node, ast.copy_location(ast.Constant(operator), node))
    return ast.copy_location(ast.With([ast.withitem(entering)], [node]), node)


def part_by_part(node: ast.Assert, parts: list[ast.expr]) -> ast.stmt:
    """Make `assert a and b` two assertions, so that it is known which of them failed."""
    each = [guarded(ast.copy_location(ast.Assert(part, node.msg), node)) for part in parts]
    return ast.copy_location(ast.If(ast.copy_location(ast.Constant(True), node), each, []), node)


def watch_sides(test: ast.Compare) -> str:
    """Return its operator, if it has just one."""
    test.left, test.comparators[0] = watched(test.left), watched(test.comparators[0])
    return OPERATORS[type(test.ops[0])] if len(test.ops) == 1 else ""


def watched(side: ast.expr) -> ast.expr:
    if isinstance(side, ast.Starred):
        return side
    return guards_call("literal" if is_written_out(side) else "side", side, side)


def is_written_out(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return all(map(is_written_out, node.elts))
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def guards_call(method: str, at: ast.AST, argument: ast.expr) -> ast.expr:
    guard = ast.copy_location(ast.Name(GUARD, ast.Load()), at)
    function = ast.copy_location(ast.Attribute(guard, method, ast.Load()), at)
    return ast.copy_location(ast.Call(function, [argument], []), at)
