"""Copies of a solution that differ only in what Python leaves open: order, hashes, time, rounding.

What such a copy answers differently is an accident of the reference, and must not be demanded.
"""

import ast
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from hashlib import sha256
from sys import getrefcount
from typing import Any

NUDGE = 1e-13  # Hundreds of times a float's own rounding.
MOST_NUDGES = 200_000  # A loop that waits for an exact value may never get it.
LATER = 400 * 86_400 + 3_671  # In seconds: another year, month, weekday, hour, minute and second.
# Added to a solution. A string's hash differs each time that Python starts.
OTHER_HASHES = """
if "hash" not in dir():
    hash = lambda value, usual=hash: usual(value) + isinstance(value, (str, bytes))
"""


class Shaker(ast.NodeTransformer):
    """Passes the result of every operation through a function of this module."""

    def __init__(self, function: str) -> None:
        self.function = ast.parse(
            f"__import__({__name__!r}, fromlist=['*']).{function}", mode="eval"
        )

    def shaken(self, node: ast.AST) -> ast.AST:
        inner: Any = self.generic_visit(node)
        return ast.Call(self.function.body, [inner], [])

    visit_Call = visit_BinOp = visit_Set = visit_SetComp = shaken  # noqa: N815

    def visit_MatchValue(self, node: ast.AST) -> ast.AST:
        return node


class InputShaker(Shaker):
    """A float as it is written has been rounded too."""

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return self.shaken(node) if type(node.value) is float else node


def shaken(source: str, function: Callable[[Any], Any], shaker: type[Shaker] = Shaker) -> str:
    return ast.unparse(shaker(function.__name__).visit(ast.parse(source)))


class BackwardSet(set[Any]):
    def __iter__(self) -> Iterator[Any]:
        return iter([*set.__iter__(self)][::-1])

    def __repr__(self) -> str:
        return f"{{{repr(list(self))[1:-1]}}}" if self else "set()"

    def pop(self) -> Any:
        last = next(iter(self)) if self else set.pop(self)
        self.remove(last)
        return last


class BackwardFrozenSet(frozenset[Any]):
    def __iter__(self) -> Iterator[Any]:
        return iter([*frozenset.__iter__(self)][::-1])


def backwards(value: Any) -> Any:
    """A set that something else holds stays the same object, since it may yet be changed."""
    if type(value) is set and getrefcount(value) <= UNSHARED:
        return BackwardSet(value)
    return BackwardFrozenSet(value) if type(value) is frozenset else value


def references(value: object) -> int:
    return getrefcount(value)


UNSHARED = references(set())


@contextmanager
def on_another_day() -> Iterator[None]:
    usual = time.time
    time.time = lambda: usual() + LATER
    try:
        yield
    finally:
        time.time = usual


def later(value: Any) -> Any:
    """`datetime.now` reads the clock without `time.time`."""
    if type(value) is datetime:
        clocks = datetime.now(value.tzinfo), datetime.now(timezone.utc).replace(tzinfo=value.tzinfo)
        is_now = any(abs(clock - value) < timedelta(seconds=2) for clock in clocks)
        return value + timedelta(seconds=LATER) if is_now else value
    return value


class TooManyNudgesError(ArithmeticError):
    pass


nudges = {"seed": 0, "count": 0}


def nudged(value: Any) -> Any:
    """Whole numbers stay exact. The rest move as if at random, and equal ones stay equal."""
    if type(value) is not float or value.is_integer():
        return value
    nudges["count"] += 1
    if nudges["count"] > MOST_NUDGES:
        raise TooManyNudgesError
    chance = sha256(f"{value} {nudges['seed']}".encode()).digest()[0] / 127.5 - 1
    return value * (1 + NUDGE * chance)
