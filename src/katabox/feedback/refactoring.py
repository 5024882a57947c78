"""Ways to tidy code that passes, each only where it cannot change what the code does."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from katabox.judge.source.runnable import in_utf8
from katabox.judge.source.sources import Sources, last_name, outside_functions
from katabox.messages import Message, code, say
from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work

from .report import Suggestion
from .slips.source_file import (
    QUESTIONS_OF_TEXT,
    TOO_TANGLED,
    SourceFile,
    examples_arguments,
    literal,
    quoted,
)

MOST_SUGGESTIONS = 3
QUESTIONS = {"all", "any", "bool", "isinstance", *QUESTIONS_OF_TEXT}
LONGEST_SHOWN = 70
AGREEING, DISAGREEING = (ast.Eq, ast.Is), (ast.NotEq, ast.IsNot)
WORD = re.compile(r"\w+")
LOOKING_UP_NAMES = {"locals", "globals", "vars", "eval", "exec", "getattr", "global", "nonlocal"}
ENDING_A_BLOCK = (ast.Return, ast.Raise, ast.Continue, ast.Break)
ONLY_LOOKING = ("len", "abs", "str", "int", "sum", "min", "max", "sorted", "range")
STEPS = (ast.BinOp, ast.Subscript, ast.Call)
PARTS = (*STEPS, ast.Name, ast.Constant, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)
MAY_ACT = (ast.Call, ast.Subscript, ast.Attribute, ast.Div, ast.NamedExpr, ast.Yield)
LATER = (ast.Lambda, ast.FunctionDef, ast.Global, ast.Nonlocal)


def suggestions(lesson: Lesson, work: Work) -> list[Suggestion]:
    """Return at most three, of as many kinds as there are, in the order of their lines."""
    work = in_utf8(work)
    if lesson.code_file not in work:
        return []
    sources = Sources({lesson.code_file: work[lesson.code_file]})  # Parsing is most of the cost.
    if not sources.code:
        return []
    file = SourceFile(lesson.code_file, sources)
    truths = Truths(lesson, file)
    kinds: list[list[Suggestion]] = []
    with suppress(*TOO_TANGLED):
        kinds.append(list(truths.roundabout_returns()))
        kinds.append(list(truths.needless_comparisons()))
        kinds.append([*unused_names(lesson, file, work), *unreachable_lines(file)])
        kinds.append(list(repeated_expressions(file)))
    in_turn = [kind[rank] for rank in range(MOST_SUGGESTIONS) for kind in kinds if kind[rank:]]
    return sorted(in_turn[:MOST_SUGGESTIONS], key=lambda suggestion: suggestion.place)


def suggestion(
    file: SourceFile, kind: str, nodes: list[Any], says: Message, after: str | None = None
) -> Suggestion:
    """`after` is code that can stand in place of the nodes."""
    before = source_of(file, nodes[0], nodes[-1])
    return Suggestion(kind, file.place(nodes[0]), says, before, after)


def source_of(file: SourceFile, first: Any, last: Any) -> str:
    lines = file.lines[first.lineno - 1 : last.end_lineno]
    lines[-1] = lines[-1][: last.end_col_offset]
    return b"\n".join(lines)[first.col_offset :].decode(errors="replace")


def blocks(file: SourceFile) -> Iterator[list[ast.stmt]]:
    for node in file.every(ast.stmt):
        yield from filter(None, (getattr(node, part, None) for part in ("body", "orelse")))


# Long ways of saying True or False.


class Truths:
    def __init__(self, lesson: Lesson, file: SourceFile) -> None:
        self.lesson, self.file = lesson, file

    def needless_comparisons(self) -> Iterator[Suggestion]:
        for node in self.file.every(ast.Compare):
            if (plain := self.plainly(node)) is not node:
                says = say(
                    "{code} can be just {plain}: that is True or False already.",
                    code=quoted(node),
                    plain=quoted(plain),
                )
                after = ast.unparse(plain)
                if isinstance(plain, ast.BoolOp | ast.IfExp):
                    after = f"({after})"
                yield suggestion(self.file, "compared with True", [node], says, after)

    def plainly(self, node: ast.expr) -> ast.expr:
        """Return `x` for `x == True`, if x can only be True or False: `2 == True` is false."""
        if not (isinstance(node, ast.Compare) and len(node.ops) == 1):
            return node
        for subject, other in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
            value, op = truth_in(other), node.ops[0]
            is_equality = isinstance(op, AGREEING + DISAGREEING)
            if value is not None and is_equality and self.is_bool(subject):
                return subject if value is isinstance(op, AGREEING) else opposite(subject)
        return node

    def roundabout_returns(self) -> Iterator[Suggestion]:
        for block in blocks(self.file):
            for node, following in zip(block, [*block[1:], None], strict=True):
                if isinstance(node, ast.If) and (found := self.roundabout_if(node, following)):
                    yield found
        for choice in self.file.every(ast.IfExp):
            if {truth_in(choice.body), truth_in(choice.orelse)} == {True, False}:
                plain = self.as_answer(choice.test, truth_in(choice.body))
                says = say("{code} can be just {plain}.", code=quoted(choice), plain=quoted(plain))
                yield suggestion(self.file, "roundabout return", [choice], says, plain)

    def roundabout_if(self, node: ast.If, following: ast.stmt | None) -> Suggestion | None:
        otherwise = node.orelse or ([following] if following else [])
        if {returned_by(node.body), returned_by(otherwise)} != {True, False}:
            return None
        answer = self.as_answer(node.test, returned_by(node.body))
        after = f"{'' if self.stands_alone(node) else 'else: '}return {answer}"
        shown = code(after)
        if len(after) > LONGEST_SHOWN:
            outline = after.replace(self.written(node.test), "...")
            shown = say("`{outline}`, with its condition for the dots", outline=outline)
        says = say(
            "This `if` only chooses between True and False, so it can be just {shown}.", shown=shown
        )
        return suggestion(self.file, "roundabout return", [node, otherwise[-1]], says, after)

    def stands_alone(self, node: ast.If) -> bool:
        """An `elif` can become a plain `return` only if each branch above it has returned."""
        above = next((n for n in self.file.every(ast.If) if n.orelse == [node]), None)
        if above is None or above.col_offset != node.col_offset:
            return True
        return always_returns(above.body) and self.stands_alone(above)

    def as_answer(self, test: ast.expr, when_true: bool | None) -> str:
        text, test = self.written(test), self.plainly(test)
        if when_true:
            return text if self.is_bool(test) else f"bool({text})"
        is_one_thing = isinstance(test, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
        return f"not {text}" if is_one_thing else f"not ({text})"

    def written(self, test: ast.expr) -> str:
        """Return the condition in the learner's own layout, if it is on one line."""
        plain = self.plainly(test)
        is_as_it_was = plain is test and test.lineno == test.end_lineno
        return source_of(self.file, test, test) if is_as_it_was else ast.unparse(plain)

    def is_bool(self, node: ast.expr | None, depth: int = 4) -> bool:
        if isinstance(node, ast.BoolOp):
            return all(self.is_bool(value, depth) for value in node.values)
        if isinstance(node, ast.UnaryOp):
            return isinstance(node.op, ast.Not)
        if isinstance(node, ast.Name | ast.Call) and depth:
            origins = self.origins(node)
            return bool(origins) and all(self.is_bool(origin, depth - 1) for origin in origins)
        return isinstance(node, ast.Compare) or truth_in(node) is not None

    def origins(self, node: ast.Name | ast.Call) -> list[ast.expr | None]:
        """Return all that a variable is given, or a function returns. None is an unknown value."""
        name = last_name(node)
        if isinstance(node, ast.Name):
            return self.given.get(name, [])
        own = [function for function in self.file.every(ast.FunctionDef) if function.name == name]
        if not own:
            return [ast.Constant(True)] if name in QUESTIONS and name not in self.given else []
        if any(f.decorator_list or not always_returns(f.body) for f in own):
            return []
        return [n.value for f in own for n in ast.walk(f) if isinstance(n, ast.Return)]

    @cached_property
    def given(self) -> dict[str, list[ast.expr | None]]:
        """By name, over the whole file, which errs on the safe side."""
        values: dict[ast.AST, ast.expr] = dict(examples_arguments(self.lesson, self.file))
        values |= {t: node.value for node in self.file.every(ast.Assign) for t in node.targets}
        given: dict[str, list[ast.expr | None]] = {}
        for node in self.file.sources.nodes(self.file.name):
            if isinstance(node, ast.arg):
                given.setdefault(node.arg, []).append(values.get(node))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                given.setdefault(node.id, []).append(values.get(node))
        return given


def truth_in(node: ast.expr | None) -> bool | None:
    value = literal(node) if isinstance(node, ast.Constant) else None
    return value if isinstance(value, bool) else None


def returned_by(block: list[ast.stmt]) -> bool | None:
    only = block[0] if len(block) == 1 else None
    return truth_in(only.value) if isinstance(only, ast.Return) else None


def always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return always_returns(last.body) and always_returns(last.orelse)
    return isinstance(last, ast.Return | ast.Raise)


def opposite(node: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), node)


# Names and lines that nothing needs.


def unused_names(lesson: Lesson, file: SourceFile, work: Work) -> Iterator[Suggestion]:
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
                if isinstance(node, ast.FunctionDef):
                    template = "Nothing uses the function `{name}`, so you can delete it."
                else:
                    template = "Nothing uses the import of `{name}`, so you can delete it."
                says = say(template, name=name)
                yield suggestion(file, "unused name", [node], says, "" if len(names) == 1 else None)


def imported_by(node: ast.stmt) -> list[str]:
    is_a_setting = getattr(node, "module", "") == "__future__"
    if is_a_setting or not isinstance(node, ast.Import | ast.ImportFrom):
        return []
    return [alias.asname or alias.name.partition(".")[0] for alias in node.names]


def unused_variables(file: SourceFile, function: ast.FunctionDef) -> Iterator[Suggestion]:
    uses = Counter(node.id for node in ast.walk(function) if isinstance(node, ast.Name))
    for node in outside_functions(function):
        target = node.targets[0] if isinstance(node, ast.Assign) and not node.targets[1:] else None
        if not (isinstance(node, ast.Assign) and isinstance(target, ast.Name)):
            continue
        if uses[target.id] == 1 and not target.id.startswith("_"):
            # The right side may be there for what it does, or for the error that it raises.
            is_idle = not any(isinstance(part, MAY_ACT) for part in ast.walk(node.value))
            is_idle &= node in function.body and len(function.body) > 1
            if is_idle:
                says = say("Nothing uses `{name}`, so you can delete this line.", name=target.id)
            else:
                says = say(
                    "Nothing uses `{name}`, so you can delete `{name} =`, "
                    "or the line if it does nothing else.",
                    name=target.id,
                )
            yield suggestion(
                file, "unused name", [node], says, "" if is_idle else ast.unparse(node.value)
            )


def unreachable_lines(file: SourceFile) -> Iterator[Suggestion]:
    for block in blocks(file):
        ends = [place for place, node in enumerate(block[:-1]) if isinstance(node, ENDING_A_BLOCK)]
        dead = block[ends[0] + 1 :] if ends else []
        if dead and not any(isinstance(n, ast.Yield) for line in dead for n in ast.walk(line)):
            word = type(block[ends[0]]).__name__.lower()
            says = say(
                "What follows the `{word}` above can never run, so you can delete it.", word=word
            )
            yield suggestion(file, "never runs", dead, says, "")


# A sum that one function works out again and again.


def repeated_expressions(file: SourceFile) -> Iterator[Suggestion]:
    for function in file.every(ast.FunctionDef):
        nodes = [node for line in function.body for node in ast.walk(line)]
        # As an operand, its value is used at once, so one copy of it serves as well as several.
        users = [node for node in nodes if isinstance(node, ast.Compare | ast.BinOp)]
        operands = [o for user in users for o in ast.iter_child_nodes(user) if isinstance(o, STEPS)]
        if len(operands) < 2 or any(isinstance(node, LATER) for node in nodes):
            continue
        steady, alike = steady_names(function, nodes), dict[str, list[ast.expr]]()
        for operand in operands:
            if is_steady(operand, steady):
                alike.setdefault(ast.dump(operand), []).append(operand)
        for uses in sorted(alike.values(), key=saving, reverse=True):
            first = min(uses, key=lambda use: (use.lineno, use.col_offset))
            if saving(uses) >= 2 and any(first in always_worked_out(n) for n in function.body):
                says = say(
                    "{code} is written {count} times in `{function}`. "
                    "Work it out once, just above, and give it a name that says what it is.",
                    code=quoted(first),
                    count=len(uses),
                    function=function.name,
                )
                yield suggestion(file, "repeated expression", [first], says)
                break


def saving(uses: list[ast.expr]) -> int:
    return (len(uses) - 1) * sum(isinstance(node, STEPS) for node in ast.walk(uses[0]))


def steady_names(function: ast.FunctionDef, nodes: list[ast.AST]) -> set[str]:
    """Name the variables that get one value, and are then only calculated with."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = [node.id for node in names if not isinstance(node.ctx, ast.Load)]
    set_once = {
        node.id
        for line in function.body
        if isinstance(line, ast.Assign) and not isinstance(line.value, ast.Name | ast.Attribute)
        for target in line.targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and stored.count(node.id) == 1
    }
    at_risk = {
        last_name(part)
        for node in nodes
        if may_change_its_parts(node)
        for part in ast.iter_child_nodes(node)
        if isinstance(getattr(part, "ctx", None), ast.Load)
    }
    changed = (part for node in nodes if is_changed_inside(node) for part in ast.walk(node))
    at_risk |= {part.id for part in changed if isinstance(part, ast.Name)}
    return ({argument.arg for argument in function.args.args} - set(stored) | set_once) - at_risk


def may_change_its_parts(node: ast.AST) -> bool:
    is_a_call = isinstance(node, ast.Call) and last_name(node) not in ONLY_LOOKING
    return is_a_call or isinstance(node, ast.Assign | ast.keyword)


def is_changed_inside(node: ast.AST) -> bool:
    is_stored = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
    return is_stored or isinstance(node, ast.Attribute)


def is_steady(expression: ast.expr, steady: set[str]) -> bool:
    parts = list(ast.walk(expression))
    called = {part.func for part in parts if isinstance(part, ast.Call)}
    names = [part.id for part in parts if isinstance(part, ast.Name) and part not in called]
    is_plain = all(isinstance(part, PARTS) for part in parts)
    is_pure = all(last_name(function) in ("len", "abs") for function in called)
    return is_plain and is_pure and bool(names) and steady.issuperset(names)


def always_worked_out(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what runs whenever this does. Anything else might raise an error if moved up."""
    yield node
    parts: list[ast.AST] = []
    if isinstance(node, ast.If | ast.IfExp):
        parts = [node.test]
    elif isinstance(node, ast.BoolOp):
        parts = [node.values[0]]
    elif isinstance(node, ast.Compare):
        parts = [node.left, node.comparators[0]]
    elif isinstance(node, (ast.Return, ast.Assign, ast.UnaryOp, ast.Tuple, ast.List, *STEPS)):
        parts = list(ast.iter_child_nodes(node))
    for part in parts:
        yield from always_worked_out(part)
