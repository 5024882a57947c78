"""Whether test files are so plain that calling their tests cannot differ from a pytest run.

This is a whitelist: whatever it does not name goes through pytest in every round.
"""

import ast

from katabox.protocol.work import module_name

from .sources import Sources, last_name

MODULES = frozenset(
    ["pytest", "program", "__future__", "collections", "copy", "dataclasses", "datetime", "decimal"]
) | {"fractions", "functools", "itertools", "math", "random", "re", "string", "textwrap", "typing"}
OF_PYTEST = frozenset(["approx", "fail", "main", "mark", "param", "raises"])
AT_THE_TOP = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.Assign, ast.AnnAssign, ast.Pass)


def is_plain(sources: Sources, file: str) -> bool:
    modules = MODULES.union(map(module_name, sources.code))
    return all(map(is_plain_at_the_top, sources.trees[file].body)) and all(
        is_plain_anywhere(node, modules) for node in sources.nodes(file)
    )


def is_plain_at_the_top(node: ast.stmt) -> bool:
    if isinstance(node, ast.ClassDef):
        is_bare = not (node.bases or node.keywords)
        return is_bare and all(map(is_plain_at_the_top, node.body))
    if isinstance(node, ast.If):
        return ast.unparse(node.test) == "__name__ == '__main__'" and not node.orelse
    is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_a_docstring or isinstance(node, AT_THE_TOP)


def is_plain_anywhere(node: ast.AST, modules: frozenset[str]) -> bool:
    kind = type(node)
    if kind is ast.Name or kind is ast.Constant:  # Most nodes are, and there may be very many.
        return True
    if isinstance(node, ast.Attribute):
        return node.attr in OF_PYTEST or last_name(node.value) != "pytest"
    if isinstance(node, ast.Import):
        return all(alias.name in modules for alias in node.names)
    if isinstance(node, ast.ImportFrom):
        is_known = node.module != "pytest" or OF_PYTEST.issuperset(a.name for a in node.names)
        return is_known and node.module in modules
    if isinstance(node, ast.FunctionDef):
        return not node.name.startswith("pytest_")
    return not (isinstance(node, ast.keyword) and node.arg in ("indirect", "scope"))
