"""One of a learner's files, as the finders of slips and the suggestions read it."""

import ast
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Sources, last_name
from katabox.messages import Message, code
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Place

Node = TypeVar("Node")
# `ast` raises these when asked to write out a sum of a thousand terms, or a huge number.
TOO_TANGLED = (RecursionError, ValueError)
LONGEST_QUOTE, LONGEST_MENDED = 50, 160
QUESTIONS_OF_TEXT = ("startswith", "endswith", *(name for name in dir(str) if name[:2] == "is"))


class SourceFile(NamedTuple):
    name: str
    sources: Sources

    @property
    def tree(self) -> ast.Module:
        return self.sources.trees[self.name]

    @property
    def lines(self) -> list[bytes]:
        """As bytes, which is what a node's columns count."""
        return self.sources.work[self.name].removeprefix(BOM_UTF8).splitlines()

    def every(self, kind: type[Node]) -> Iterator[Node]:
        return (node for node in self.sources.nodes(self.name) if isinstance(node, kind))

    def place(self, node: Any) -> Place:
        return Place(self.name, node.lineno)

    def slip(
        self, node: Any, kind: SlipKind, cause: Message, fix: Message, instead: str | None = None
    ) -> Slip:
        """`instead` is the code that should stand where the node does."""
        place, mended = self.place(node), self.with_replaced(node, instead) if instead else None
        return Slip(kind, cause, fix, place, self.sources.line_at(place), mended)

    def with_replaced(self, node: Any, new: str) -> str | None:
        """Return the node's line with other code in its place."""
        lines = self.lines
        if node.lineno != node.end_lineno and not isinstance(node, ast.stmt):
            return None
        before = lines[node.lineno - 1][: node.col_offset].decode(errors="replace")
        after = lines[node.end_lineno - 1][node.end_col_offset :].decode(errors="replace")
        mended = f"{before}{new}{after}".strip()
        return mended if len(mended) <= LONGEST_MENDED else None


def examples_arguments(lesson: Lesson, file: SourceFile) -> Iterator[tuple[ast.arg, ast.expr]]:
    """Pair the parameters of the kata's functions with what the statement's examples give them."""
    examples = [node for case in lesson.statement_cases() for node in ast.walk(ast.parse(case))]
    given = {last_name(call): call.args for call in examples if isinstance(call, ast.Call)}
    for node in file.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in lesson.exercise.names:
            yield from zip(node.args.args, given.get(node.name, []), strict=False)


def quoted(node: ast.AST | str) -> Message:
    """Return code at a length that fits in a sentence."""
    text = node if isinstance(node, str) else ast.unparse(node)
    return code(text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "...")


def literal(node: ast.AST | str | None, otherwise: object = ...) -> Any:
    """Return the value that is written out here."""
    try:
        return otherwise if node is None else ast.literal_eval(node)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return otherwise


def spans(node: Any, place: Place | None) -> bool:
    return place is not None and node.lineno <= place.line <= node.end_lineno
