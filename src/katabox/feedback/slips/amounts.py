"""What the kata's variables hold, as far as the statement's examples and the sums show."""

import ast
from collections import Counter
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import is_stored
from katabox.judge.source.sources import last_name
from katabox.packs.lesson import Lesson

from .files import File, examples_arguments, literal, quoted
from .wrong_types import type_words


class Amounts:
    """Only a name that is given one value in the whole file is followed."""

    def __init__(self, lesson: Lesson, file: File) -> None:
        self.file = file
        given = Counter(node.id for node in file.every(ast.Name) if is_stored(node))
        given.update(parameter.arg for parameter in file.every(ast.arg))
        self.samples: dict[str, object] = {
            parameter.arg: literal(value)
            for parameter, value in examples_arguments(lesson, file)
            if given[parameter.arg] == 1
        }
        for node in file.every(ast.Assign):
            for target, value in assigned(node):
                if isinstance(target, ast.Name) and given[target.id] == 1:
                    self.samples[target.id] = self.sample(value)

    @property
    def numbers(self) -> set[str]:
        return {name for name, sample in self.samples.items() if type(sample) is int}

    def sample(self, node: ast.expr) -> object:
        """Return a value of the expression's type, or `...`."""
        if isinstance(node, ast.Name):
            return self.samples.get(node.id, ...)
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            items = self.sample(node.value)
            return items[0] if isinstance(items, list) and items else ...
        if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Div):
            return (
                0 if type(self.sample(node.left)) is type(self.sample(node.right)) is int else ...
            )
        if isinstance(node, ast.Call):
            return 0 if last_name(node) in ("abs", "len", "int") else ...
        return literal(node)

    def compared_with_text(self) -> Iterator[Slip]:
        """Find `weekend == "True"` and `xs[0] == "6"`."""
        for node in self.file.every(ast.Compare):
            text, held = literal(node.comparators[0]), self.sample(node.left)
            is_equality = isinstance(node.ops[0], ast.Eq | ast.NotEq)
            if not (is_equality and type(text) is str and type(held) in (int, bool)):
                continue
            if type(meant := literal(text.title())) is type(held):
                kind = type_words(type(held).__name__)
                cause = f"{quoted(node.left)} is {kind}, so it never equals the text {text!r}."
                fix = f"Quotes make text: write `{meant}`, with no quotes."
                yield self.file.slip(
                    node.comparators[0], SlipKind.WRONG_TYPE, cause, fix, str(meant)
                )


def assigned(node: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    target, value = node.targets[0], node.value
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        return zip(target.elts, value.elts, strict=False)
    return iter([(target, value)])
