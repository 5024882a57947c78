"""Stopping a mutant that loops for ever, by counting steps: a clock would vary with the machine."""

import ast
from math import inf

STEP = "_step"


class OutOfSteps(BaseException):
    """Not an Exception, so that a solution's own `except` lets it through."""


class StepMeter:
    def __init__(self) -> None:
        self.start(inf)

    def start(self, limit: float) -> None:
        self.steps, self.limit = 0, limit

    def step(self) -> bool:
        self.steps += 1
        if self.steps > self.limit:
            raise OutOfSteps
        return True


def counting_steps(source: str) -> ast.Module:
    """Parse the source, and make every call and every turn of a loop take a step."""
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        step = ast.Call(ast.Name(STEP, ast.Load()), [], [])
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.Expr(step))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, step)
    return ast.fix_missing_locations(tree)
