"""Keeping source that is nested too deeply away from the trusted worker's parser.

Python frees a syntax tree by recursion in C. At a depth of about 600, as in a very long chain of
`elif` or `+`, that fills Chromium's stack and ends the interpreter, and so a whole class's grading.
"""

import ast
import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from katabox.errors import MachineError

DEEPEST = 400
NESTING_WORDS = frozenset(["if", "not", "await", "yield"])


def guard_the_parser() -> None:
    """The work may be right, so this is the machine's failure and no verdict."""
    parse = ast.parse

    @wraps(parse)
    def guarded(source: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(source, str | bytes) and (line := too_deep_at(source)):
            raise MachineError(
                f"a browser cannot read code that is nested as deeply as at line {line}: "
                f"it has a chain of about {DEEPEST} `elif`s or operators"
            )
        return parse(source, *arguments, **options)

    ast.parse = guarded


def too_deep_at(source: str | bytes) -> int | None:
    """Return the first line at which the tree may be deeper than is safe."""
    if len(source) > DEEPEST:
        with suppress(SyntaxError, ValueError, tokenize.TokenError):  # The parser stops there too.
            return next((line for line, depth in depths(source) if depth > DEEPEST), None)
    return None


@dataclass
class Bracket:
    operators: int = 0  # In its present item.
    inner: int = 0  # The depth of that item's deepest bracket.
    deepest: int = 0


def depths(source: str | bytes) -> Iterator[tuple[int, int]]:
    """Yield each token's line and about the tree's depth there, erring on the deep side."""
    chains = [0]  # The `elif`s so far, in each block that is open.
    brackets, lambdas, starts_a_line = [Bracket()], 0, True
    for kind, text, (line, _), _, _ in tokens_in(source):
        bracket = brackets[-1]
        if kind == tokenize.INDENT:
            chains.append(0)
        elif kind == tokenize.DEDENT:
            chains.pop()
        elif kind == tokenize.NEWLINE:
            brackets, lambdas, starts_a_line = [Bracket()], 0, True
        elif kind in (tokenize.NAME, tokenize.OP):
            if starts_a_line and text != "else":
                chains[-1] = chains[-1] + 1 if text == "elif" else 0
            starts_a_line = False
            if text in (",", ";"):
                bracket.operators = bracket.inner = 0
            elif text in (")", "]", "}") and len(brackets) > 1:
                brackets.pop()
                brackets[-1].inner = max(brackets[-1].inner, bracket.deepest)
            elif kind == tokenize.OP or text in NESTING_WORDS:
                bracket.operators += 1
                brackets += [Bracket()] * (text in ("(", "[", "{"))
            lambdas += text == "lambda"  # Its commas do not end it.
            bracket = brackets[-1]
            bracket.deepest = max(bracket.deepest, bracket.operators + bracket.inner)
            yield line, sum(chains) + len(chains) + lambdas + bracket.deepest


def tokens_in(source: str | bytes) -> Iterator[tokenize.TokenInfo]:
    if isinstance(source, bytes):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
        source = source.decode(encoding)
    return tokenize.generate_tokens(io.StringIO(source, newline=None).readline)
