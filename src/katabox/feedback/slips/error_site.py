"""Where an error was raised: the code that failed, and the values that it used."""

import ast
from functools import cached_property
from typing import Any

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Function, Sources
from katabox.messages import Message, joined, say
from katabox.protocol.facts import ErrorInfo, Place, Value

from .source_file import SourceFile, quoted, spans

MOST_VALUES = 3


class ErrorSite:
    def __init__(self, sources: Sources, error_info: ErrorInfo, place: Place) -> None:
        self.file, self.error_info, self.place = SourceFile(place.file, sources), error_info, place
        self.values = {value.name: value for value in error_info.values}

    @cached_property
    def expressions(self) -> list[ast.expr]:
        """What failed, outermost first. Without columns, that is the whole line."""
        on_the_line = [n for n in self.file.every(ast.expr) if n.lineno == self.place.line]
        start, end = self.error_info.columns or (0, 10**9)
        within = [
            n for n in on_the_line if start <= n.col_offset and (n.end_col_offset or 0) <= end
        ]
        is_read = any(isinstance(getattr(n, "ctx", ast.Load()), ast.Load) for n in within)
        return within if is_read else on_the_line  # In `a, b = xs`, it is `a, b` that fails.

    def only(self, kind: Any) -> Any:
        """Return the expression of this kind that failed, if it is certain which."""
        found = [node for node in self.expressions if isinstance(node, kind)]
        is_exact = (
            found and (found[0].col_offset, found[0].end_col_offset) == self.error_info.columns
        )
        return found[0] if is_exact or len(found) == 1 else None

    def named(self, kind: Any) -> Message:
        """Return the expression that failed, as the start of a sentence."""
        node = self.only(kind)
        return quoted(node) if node else say("This line")

    def value_of(self, node: ast.AST | None) -> Value | None:
        return self.values.get(ast.unparse(node)) if node else None

    @property
    def function(self) -> Function | None:
        around = [n for n in self.file.sources.nodes(self.file.name) if isinstance(n, Function)]
        return next((node for node in reversed(around) if spans(node, self.place)), None)

    @property
    def is_raised_on_purpose(self) -> bool:
        raised = [node for node in self.file.every(ast.Raise) if spans(node, self.place)]
        names = (n.id for node in raised for n in ast.walk(node) if isinstance(n, ast.Name))
        return self.error_info.error in names or any(node.exc is None for node in raised)

    @property
    def values_told(self) -> Message:
        uses = [node for node in self.expressions if isinstance(node, ast.Name | ast.Attribute)]
        known = filter(None, map(self.value_of, sorted(uses, key=lambda node: node.col_offset)))
        plain = [value for value in dict.fromkeys(known) if value.text[:1] != "<"][:MOST_VALUES]
        if not plain:
            return Message()
        *most, last = (say("`{name}` is {text}", name=v.name, text=v.text) for v in plain)
        return say("Here {values}.", values=joined([joined(most, ", "), last], " and "))

    def slip(
        self,
        cause: Message,
        fix: Message,
        kind: SlipKind = SlipKind.RUN_TIME_ERROR,
        mended: str | None = None,
    ) -> Slip:
        cause = joined([cause, self.values_told]) if kind is SlipKind.RUN_TIME_ERROR else cause
        return Slip(kind, cause, fix, self.place, self.file.sources.line_at(self.place), mended)

    def with_name_replaced(self, old: str, new: str) -> str | None:
        uses = [n for n in self.expressions if isinstance(n, ast.Name) and n.id == old]
        return self.file.with_replaced(uses[0], new) if uses else None
