"""Names and lines that nothing needs."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from katabox.feedback.report import Suggestion
from katabox.feedback.slips.files import File
from katabox.judge.source.sources import outside_functions
from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work

from .suggesting import blocks, suggestion

WORD = re.compile(r"\w+")
LOOKING_UP_NAMES = {"locals", "globals", "vars", "eval", "exec", "getattr", "global", "nonlocal"}
ENDING_A_BLOCK = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def unused_names(lesson: Lesson, file: File, work: Work) -> Iterator[Suggestion]:
    """A name of the file's is unused if it is written only once, even in text, in all the files."""
    texts = [data.decode(errors="replace") for name, data in work.items() if name.endswith(".py")]
    if not LOOKING_UP_NAMES.isdisjoint(WORD.findall(work[file.name].decode(errors="replace"))):
        return
    for function in file.every(ast.FunctionDef):
        yield from unused_variables(file, function)
    written = Counter(word for text in texts for word in WORD.findall(text))
    for node in file.tree.body:
        names = imported_by(node) or [getattr(node, "name", "")]
        is_needed = getattr(node, "decorator_list", None) or isinstance(node, ast.ClassDef)
        for name in [] if is_needed else names:
            if written[name] == 1 and name not in (*lesson.promised_words, "main"):
                what = (
                    f"the function `{name}`"
                    if isinstance(node, ast.FunctionDef)
                    else f"the import of `{name}`"
                )
                says = f"Nothing uses {what}, so you can delete it."
                yield suggestion(file, "unused name", [node], says, "" if len(names) == 1 else None)


def imported_by(node: ast.stmt) -> list[str]:
    if (
        not isinstance(node, ast.Import | ast.ImportFrom)
        or getattr(node, "module", "") == "__future__"
    ):
        return []
    return [alias.asname or alias.name.partition(".")[0] for alias in node.names]


def unused_variables(file: File, function: ast.FunctionDef) -> Iterator[Suggestion]:
    uses = Counter(node.id for node in ast.walk(function) if isinstance(node, ast.Name))
    for node in outside_functions(function):
        target = node.targets[0] if isinstance(node, ast.Assign) and not node.targets[1:] else None
        if not (isinstance(node, ast.Assign) and isinstance(target, ast.Name)):
            continue
        if uses[target.id] == 1 and not target.id.startswith("_"):
            # The right side may be there for what it does, or for the error that it raises.
            is_idle = not any(
                isinstance(
                    n,
                    ast.Call | ast.Subscript | ast.Attribute | ast.Div | ast.NamedExpr | ast.Yield,
                )
                for n in ast.walk(node.value)
            )
            is_idle &= node in function.body and len(function.body) > 1
            advice = (
                "this line" if is_idle else f"`{target.id} =`, or the line if it does nothing else"
            )
            says = f"Nothing uses `{target.id}`, so you can delete {advice}."
            yield suggestion(
                file, "unused name", [node], says, "" if is_idle else ast.unparse(node.value)
            )


def unreachable_lines(file: File) -> Iterator[Suggestion]:
    for block in blocks(file):
        ends = [place for place, node in enumerate(block[:-1]) if isinstance(node, ENDING_A_BLOCK)]
        dead = block[ends[0] + 1 :] if ends else []
        if dead and not any(isinstance(n, ast.Yield) for line in dead for n in ast.walk(line)):
            word = type(block[ends[0]]).__name__.lower()
            says = f"What follows the `{word}` above can never run, so you can delete it."
            yield suggestion(file, "never runs", dead, says, "")
