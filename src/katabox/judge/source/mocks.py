"""Whether a test's mocks could change the kata's answers, and so excuse it for expecting others."""

import ast
from collections.abc import Sequence

from .sources import last_name

MOCKS = {"monkeypatch", "patch", "mocker"}
OF_THE_SURROUNDINGS = ("setenv", "delenv", "chdir")
OF_THE_CONSOLE = ("builtins.print", "builtins.input", "sys.std")


def may_sway_the_kata(nodes: Sequence[ast.AST], mentioned: set[str]) -> bool:
    if MOCKS.isdisjoint(mentioned):
        return False
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    patches = [call for call in calls if not MOCKS.isdisjoint(map(last_name, ast.walk(call.func)))]
    return not patches or not all(map(is_harmless, patches))


def is_harmless(patch: ast.Call) -> bool:
    target = next(iter(patch.args), None)
    named = str(target.value) if isinstance(target, ast.Constant) else ""
    return last_name(patch) in OF_THE_SURROUNDINGS or named.startswith(OF_THE_CONSOLE)
