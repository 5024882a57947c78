"""Making a suggestion about some of a file's code."""

import ast
from collections.abc import Iterator
from typing import Any

from katabox.feedback.report import Suggestion
from katabox.feedback.slips.files import File


def suggestion(
    file: File, kind: str, nodes: list[Any], says: str, after: str | None = None
) -> Suggestion:
    """`after` is code that can stand in place of the nodes."""
    before = source_of(file, nodes[0], nodes[-1])
    return Suggestion(kind, file.place(nodes[0]), says, before, after)


def source_of(file: File, first: Any, last: Any) -> str:
    lines = file.lines[first.lineno - 1 : last.end_lineno]
    lines[-1] = lines[-1][: last.end_col_offset]
    return b"\n".join(lines)[first.col_offset :].decode(errors="replace")


def blocks(file: File) -> Iterator[list[ast.stmt]]:
    for node in file.every(ast.stmt):
        yield from filter(None, (getattr(node, part, None) for part in ("body", "orelse")))
