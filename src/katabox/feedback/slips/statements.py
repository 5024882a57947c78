"""Statements that do less than they seem to: lost values, early returns and misread signs."""

import ast
import re
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import last_name, outside_functions
from katabox.messages import say

from .source_file import SourceFile, literal, quoted

CHANGING_IN_PLACE = ("append", "extend", "insert", "sort", "reverse")
GIVING_A_COPY = ("upper", "lower", "strip", "lstrip", "rstrip", "replace", "title", "capitalize")
BUILT_INS_GIVING_A_COPY = ("sorted", "reversed", "abs", "round")
ERROR_NAME = re.compile(r"[A-Z]\w*(Error|Exception)|Exception")
SPELLING, LOST_VALUE = SlipKind.SPELLING, SlipKind.LOST_VALUE


def sign_slips(file: SourceFile) -> Iterator[Slip]:
    """Find signs that mean something else in Python."""
    for node in file.every(ast.BinOp):
        is_a_power = literal(node.right) in (2, 3) or literal(node.left) in (2, 10, 100, 1000)
        if isinstance(node.op, ast.BitXor) and is_a_power:
            power = ast.unparse(ast.BinOp(node.left, ast.Pow(), node.right))
            cause = say("In Python, `^` does not mean a power.")
            yield file.slip(node, SPELLING, cause, say("Write `**` instead."), power)
    for comparison in file.every(ast.Compare):
        for middle in comparison.comparators[:-1]:
            if isinstance(middle, ast.BinOp) and isinstance(middle.op, ast.BitAnd | ast.BitOr):
                sign, word = ("&", "and") if isinstance(middle.op, ast.BitAnd) else ("|", "or")
                cause = say(
                    "In Python, `{sign}` works out {code} before anything is compared.",
                    sign=sign,
                    code=quoted(middle),
                )
                fix = say("Join comparisons with the word `{word}`.", word=word)
                yield file.slip(middle, SPELLING, cause, fix)
    for assignment in file.every(ast.Assign):
        value, target = assignment.value, ast.unparse(assignment.targets[0])
        is_signed = isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.UAdd)
        if is_signed and "=+" in file.sources.line_at(file.place(value)):
            amount = ast.unparse(value).removeprefix("+")
            cause = say(
                "`=+` does not add: it sets {target} to {amount}.",
                target=quoted(target),
                amount=quoted(amount),
            )
            fix = say("Write `+=`.")
            yield file.slip(assignment, SPELLING, cause, fix, f"{target} += {amount}")


def dropped_values(file: SourceFile) -> Iterator[Slip]:
    """Under `try`, a value may be worked out only to see whether that raises an error."""
    own = {function.name for function in file.every(ast.FunctionDef)}
    trying = {line for block in file.every(ast.Try) for line in block.body}
    for statement in file.every(ast.Expr):
        if statement not in trying and (slip := thrown_away(file, statement.value, own)):
            yield slip


def unraised_errors(file: SourceFile) -> Iterator[Slip]:
    """Find `return ValueError`, and `ValueError("why")` by itself."""
    for node in file.sources.nodes(file.name):
        if not (isinstance(node, ast.Return | ast.Expr) and node.value):
            continue
        if ERROR_NAME.fullmatch(last_name(node.value)):
            cause = say("This line names an error, but does not raise it.")
            is_returned = isinstance(node, ast.Return)
            fix = say("Write `raise`, not `return`." if is_returned else "Put `raise` in front.")
            yield file.slip(node, SPELLING, cause, fix, f"raise {ast.unparse(node.value)}")


def kept_nones(file: SourceFile) -> Iterator[Slip]:
    """Find `xs = xs.sort()`."""
    changing = set(CHANGING_IN_PLACE) - {function.name for function in file.every(ast.FunctionDef)}
    kept = [node.value for node in file.every(ast.Assign)]
    for call in [*kept, *(node.value for node in file.every(ast.Return))]:
        method = call.func if isinstance(call, ast.Call) else None
        if not (call and isinstance(method, ast.Attribute) and method.attr in changing):
            continue
        cause = say(
            "`.{method}()` changes the list itself, and gives back None.", method=method.attr
        )
        if isinstance(method.value, ast.Name):
            fix = say(
                "Put {call} on a line of its own, then use `{name}`.",
                call=quoted(call),
                name=method.value.id,
            )
            yield file.slip(call, LOST_VALUE, cause, fix)
        elif isinstance(method.value, ast.Subscript | ast.List | ast.BinOp):
            fix = say(
                "Put the list in a variable, change it on the next line, then use the variable."
            )
            yield file.slip(call, LOST_VALUE, cause, fix)


def thrown_away(file: SourceFile, value: ast.expr, own: set[str]) -> Slip | None:
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        cause = say(
            "`==` only asks whether two things are equal, and this line throws the answer away."
        )
        fix = say(
            "To set a variable, write one `=`. To give back the answer, put `return` in front."
        )
        return file.slip(value, SPELLING, cause, fix)
    if isinstance(value, ast.UnaryOp) and isinstance(value.operand, ast.UnaryOp):
        fix = say("Write `+= 1` to add one, or `-= 1` to take one away.")
        cause = say("Python has no `++` or `--`, so this does nothing.")
        return file.slip(value, SPELLING, cause, fix)
    is_a_method = isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute)
    copying = set(GIVING_A_COPY if is_a_method else BUILT_INS_GIVING_A_COPY) - own
    is_a_copy = isinstance(value, ast.Call) and last_name(value) in copying
    is_a_sum = isinstance(value, ast.BinOp | ast.Compare)
    is_an_answer = isinstance(value, ast.Constant) and type(value.value) in (bool, int)
    if is_a_copy or is_a_sum or is_an_answer:
        cause = say("{code} makes a value, but this line does nothing with it.", code=quoted(value))
        fix = say("Put `return` in front, or store it with `=`.")
        if value in outside_functions(file.tree):
            fix = say("Print it, or store it with `=`.")
        return file.slip(value, LOST_VALUE, cause, fix)
    if isinstance(value, ast.Attribute) and value.attr in (*CHANGING_IN_PLACE, "pop", "clear"):
        cause = say("{code} has no brackets, so it is never run.", code=quoted(value))
        fix = say("Add the brackets.")
        return file.slip(value, LOST_VALUE, cause, fix, f"{ast.unparse(value)}()")
    return None


def unreturned(file: SourceFile, line: int) -> Slip | None:
    """Explain a None from a function whose last line printed or worked out the answer."""
    ending = [n.value for n in file.every(ast.Expr) if n.lineno == line]
    ending += [n.value for n in file.every(ast.Return) if n.lineno == line and n.value]
    call = ending[0] if ending else None
    if not isinstance(call, ast.Call):
        return None
    if last_name(call) == "print" and call.args:
        returning = f"return {ast.unparse(call.args[0])}" if len(call.args) == 1 else None
        cause = say("`print` only shows a value on the screen. It does not give it to your test.")
        slip = file.slip(call, LOST_VALUE, cause, say("Write `return` instead of `print`."))
        return slip._replace(mended=returning)
    answering = (f for f in file.every(ast.FunctionDef) if f.name == last_name(call))
    has_an_answer = any(
        isinstance(n, ast.Return) and n.value for f in answering for n in ast.walk(f)
    )
    if has_an_answer and not file.sources.line_at(file.place(call)).startswith("return"):
        cause = say(
            "{call} gives an answer, but this line does nothing with it.", call=quoted(call)
        )
        fix = say("Put `return` in front.")
        return file.slip(call, LOST_VALUE, cause, fix, f"return {ast.unparse(call)}")
    return None


def early_returns(file: SourceFile) -> Iterator[Slip]:
    """Find a `return` that is indented too far. Alone in a loop, it takes a first item."""
    for loop in file.every(ast.For):
        *before, last = loop.body
        may_go_on = any(isinstance(node, ast.Continue) for node in outside_functions(loop))
        if may_go_on or (isinstance(last, ast.Return) and not before):
            continue
        if found := final_return(last):
            cause = say(
                "This `return` ends the function while the loop is still on its first item."
            )
            fix = say("To look at every item, move it after the loop, in line with the `for`.")
            yield file.slip(found, SlipKind.LOST_VALUE, cause, fix)


def final_return(statement: ast.stmt) -> ast.Return | None:
    """Return its last `return`, if every way through the statement ends in one."""
    if isinstance(statement, ast.If) and statement.orelse and final_return(statement.body[-1]):
        return final_return(statement.orelse[-1])
    return statement if isinstance(statement, ast.Return) else None
