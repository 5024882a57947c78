"""Hiding the form of a result when the statement leaves that to the learner."""

import operator
from collections.abc import Callable
from typing import Any


class Opaque:
    """A result that compares with others of its kind. Any other use goes beyond the statement."""

    def __init__(self, value: Any, on_prying: Callable[[], None]) -> None:
        self._value, self._on_prying = value, on_prying

    def _compare(self, relation: Callable[[Any, Any], Any], other: object) -> Any:
        if isinstance(other, Opaque):
            return relation(self._value, other._value)
        self._on_prying()
        return NotImplemented

    def __eq__(self, other: object) -> Any:
        return self._compare(operator.eq, other)

    def __lt__(self, other: object) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Any:
        return self._compare(operator.le, other)

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return "<a value to compare>"
