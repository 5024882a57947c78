"""Add a test: a learner types inputs and an answer, and the test function is written for them.

What is typed is parsed, and only what was parsed goes into the file, so it cannot break the file.
"""

import ast
import builtins
import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from textwrap import dedent, indent
from typing import NamedTuple

from katabox.actions import STATEMENT
from katabox.errors import InputError
from katabox.files.text import decoded
from katabox.judge.differences import assertion
from katabox.judge.source.sources import Function, Sources, last_name, parse
from katabox.messages import Message, say
from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.plural import counted
from katabox.protocol.work import Work

from .suggested_tests import WRITING_A_VALUE, SuggestedTests

LONGEST_TEXT = 10_000
CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d]")
AN_ERROR = re.compile(r"(?:raises? +)?(\w*(?:Error|Exception))(?:\(\))?", re.IGNORECASE)
CONSTANTS = {"true": "True", "false": "False", "none": "None", "null": "None"}
AT_THE_TOP = (ast.Import, ast.ImportFrom, ast.Expr)
PYTHONS_OWN = frozenset(vars(builtins))


class Form(NamedTuple):
    """The two boxes. The examples are those of the supplied test, which a learner has seen."""

    inputs_label: str
    inputs_example: str
    expected_label: str
    expected_example: str
    is_multiline: bool


class AddedTest(NamedTuple):
    file: str
    text: str  # The whole file, with the test at its end.
    line: int  # Where the test starts.


def form_of(lesson: Lesson) -> Form:
    steps, answer = supplied_example(lesson)
    last = steps[-1].value if steps and isinstance(steps[-1], ast.Expr) else None
    given = last.args if isinstance(last, ast.Call) else []
    printed = str(answer.value) if isinstance(answer, ast.Constant) else ""
    if lesson.is_program:
        typed = "\n".join(str(each.value) for each in given if isinstance(each, ast.Constant))
        return Form("What is typed, a line for each input", typed, "What it prints", printed, True)
    expected = "The right answer, or the name of an error", ast.unparse(answer) if answer else ""
    if last is not None and last_name(last) == "printed" and given:
        last, given = ast.Call(given[0], given[1:], []), given[1:]
        expected = "What it prints", printed
    if (function := only_function(lesson)) and takes_bare_inputs(lesson, function):
        names = ", ".join(parameter.arg for parameter in function.args.args)
        example = ", ".join(map(ast.unparse, given))
        return Form(f"The inputs: {names}", example, *expected, bool(lesson.exercise.prints))
    label = "Lines of Python. The last one gives the answer"
    return Form(label, "\n".join(map(ast.unparse, steps)), *expected, True)


def supplied_example(lesson: Lesson) -> tuple[list[ast.stmt], ast.expr | None]:
    """Split the supplied test into what it does and what it expects."""
    nodes = ast.walk(ast.parse(lesson.first_test))
    for test in (node for node in nodes if isinstance(node, Function)):
        for place, line in enumerate(test.body):
            match line:
                case ast.Assert(ast.Compare(question, [ast.Eq() | ast.Is()], [answer])):
                    return [*test.body[:place], ast.Expr(question)], answer
                case ast.Assert(question):
                    return [*test.body[:place], ast.Expr(question)], ast.Constant(True)
    return [], None


def only_function(lesson: Lesson) -> Function | None:
    """Return the kata's function, if it has just one, and no class but errors."""
    names = [name for name in lesson.exercise.names if not AN_ERROR.fullmatch(name)]
    defined = (node for node in ast.parse(lesson.solution).body if isinstance(node, Function))
    return next((function for function in defined if [function.name] == names), None)


def takes_bare_inputs(lesson: Lesson, function: Function) -> bool:
    """For a test such as `stats(xs).mean == 2`, the inputs alone do not say what is asked."""
    match supplied_example(lesson)[0]:
        case [ast.Expr(question)]:
            return last_name(question) in (function.name, "printed")
        case steps:
            return not steps


def added(lesson: Lesson, work: Work, inputs: str, expected: str) -> AddedTest:
    """Return the test file with one more test. InputError says what cannot be used, and why."""
    if len(inputs + expected) > LONGEST_TEXT:
        raise InputError(say("That is too long for one test. Try a smaller example."))
    body = (
        program_test(inputs, expected) if lesson.is_program else call_test(lesson, inputs, expected)
    )
    sources = Sources(work)
    tests = SuggestedTests(lesson, sources)
    text = decoded(work.get(tests.file, b""))
    if text is None or lesson.test_file in sources.unreadable:
        template = "Python cannot read {file} yet. Mend that first, then add the test."
        raise InputError(say(template, file=lesson.test_file))
    kept = re.sub(r"\r\n?", "\n", text.text).rstrip()
    before = with_imports(kept, tests.imports_for(body), ast.parse(kept)).rstrip()
    before += "\n\n\n" if before else ""
    function = tests.function(question_of(body), body)
    return AddedTest(tests.file, f"{before}{function}\n", before.count("\n") + 1)


def question_of(body: str) -> str:
    """Return words to name a test by: what its last line asks, without the long values."""
    last = body.splitlines()[-1].removeprefix("assert ")
    return " ".join(re.findall(r"[^\W\d]\w*", re.split(r" == | is ", last)[0]))


def with_imports(text: str, imports: list[str], tree: ast.Module) -> str:
    """Put them under the file's first imports."""
    theirs = takewhile(lambda node: isinstance(node, AT_THE_TOP), tree.body)
    ends = [node.end_lineno or 0 for node in theirs if not isinstance(node, ast.Expr)]
    lines = text.split("\n")
    place = max(ends, default=len(lines))
    return "\n".join([*lines[:place], *imports, *lines[place:]]).lstrip("\n")


def program_test(inputs: str, expected: str) -> str:
    """A program's input and output are text, whatever they look like."""
    return f"assert run({', '.join(map(repr, inputs.splitlines()))}) == {as_text(expected)}"


def as_text(printed: str) -> str:
    return repr("\n".join(printed.splitlines()))


def call_test(lesson: Lesson, inputs: str, expected: str) -> str:
    *earlier, last = steps_of(lesson, inputs)
    if not expected.strip():
        raise InputError(say("Type the right answer. Work it out from {it}.", it=STATEMENT))
    if error := AN_ERROR.fullmatch(expected.strip()):
        line = indent(ast.unparse(last), "    ")
        ending = f"with pytest.raises({error_named(lesson, error[1])}):\n{line}"
    elif not isinstance(last, ast.Expr):
        raise InputError(say("The last line must give an answer, as a call does."))
    else:
        ending = asserting(lesson, last.value, expected)
    return "\n".join([*map(ast.unparse, earlier), ending])


def asserting(lesson: Lesson, question: ast.expr, expected: str) -> str:
    if isinstance(question, ast.Call) and last_name(question) in lesson.exercise.prints:
        question = ast.Call(ast.Name("printed"), [question.func, *question.args], question.keywords)
        return f"assert {ast.unparse(question)} == {as_text(expected)}"
    match statements_in(expected, say("The answer")):
        case [ast.Expr(ast.Constant(value))] if value is not ...:
            return assertion(ast.unparse(question), value)
        case [ast.Expr(answer)]:
            refuse_unknown_names(lesson, [answer])
            if ast.dump(answer) == ast.dump(question):
                raise InputError(say("That compares it with itself. Write the answer itself."))
            return ast.unparse(ast.Assert(ast.Compare(question, [ast.Eq()], [answer])))
    raise InputError(say("The answer must be one value, such as `5`, `'five'` or `[1, 2]`."))


def steps_of(lesson: Lesson, inputs: str) -> list[ast.stmt]:
    """A lone function's inputs may be typed alone, or as a whole call."""
    function, names = only_function(lesson), lesson.exercise.names
    is_whole = not (function and takes_bare_inputs(lesson, function))
    is_whole |= bool(function and re.search(rf"\b{function.name}\s*\(", inputs))
    steps = statements_in(inputs if is_whole else f"_({inputs}\n)", say("What you typed as input"))
    if function and not is_whole:
        match steps:
            case [ast.Expr(ast.Call(ast.Name("_")) as call)]:
                call.func = ast.Name(function.name, ast.Load())
            case _:
                raise InputError(say("Type only the inputs, with commas between them."))
    refuse_unknown_names(lesson, steps, allowed=PYTHONS_OWN)
    nodes = [node for step in steps for node in ast.walk(step)]
    if set(map(last_name, nodes)).isdisjoint(names):
        raise InputError(say("A test must use `{name}`. Type a line that does.", name=names[0]))
    for node in nodes:
        if function and isinstance(node, ast.Call) and last_name(node.func) == function.name:
            refuse_a_wrong_count(function, node)
    return steps


def refuse_a_wrong_count(function: Function, call: ast.Call) -> None:
    most, given = len(function.args.args), len(call.args) + len(call.keywords)
    is_open = function.args.vararg or any(isinstance(each, ast.Starred) for each in call.args)
    if not (is_open or most - len(function.args.defaults) <= given <= most):
        template = (
            "`{name}` takes {inputs}, but you gave {given}. "
            "Put commas between inputs, and square brackets round a list."
        )
        raise InputError(
            say(template, name=function.name, inputs=counted(most, "input"), given=given)
        )


def statements_in(text: str, what: Message) -> list[ast.stmt]:
    try:
        body = parse(dedent(text).strip().encode()).body
        ast.unparse(ast.Module(body, []))  # What is too deep for this is refused here, not later.
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        template = (
            "{what} has curly quotes. Type straight ones: ' or \"."
            if CURLY_QUOTES.search(text)
            else "{what} is not Python. Text needs quotes, and values need commas between them."
        )
        raise InputError(say(template, what=what)) from None
    return body


def refuse_unknown_names(
    lesson: Lesson, code: Sequence[ast.AST], allowed: Collection[str] = ()
) -> None:
    """A bare word is nearly always text that has lost its quotes."""
    nodes = [node for piece in code for node in ast.walk(piece)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    called = {last_name(node) for node in nodes if isinstance(node, ast.Call)}
    kata_names = lesson.exercise.names
    for name in (name.id for name in names):
        # A word such as `list` or `max` is one of Python's own only where it is called.
        if name not in (*called.intersection(allowed), *own, *kata_names, *WRITING_A_VALUE):
            meant = CONSTANTS.get(name.lower()) or nearest(name, [*kata_names, "ValueError"], 0.8)
            template = (
                "Python does not know `{name}`. Did you mean `{meant}`?"
                if meant
                else "Python does not know `{name}`. If it is text, put it in quotes: `{name!r}`."
            )
            raise InputError(say(template, name=name, meant=meant))


def error_named(lesson: Lesson, name: str) -> str:
    errors = [each for each in (*lesson.exercise.names, *PYTHONS_OWN) if AN_ERROR.fullmatch(each)]
    if name in errors:
        return name
    near = nearest(name, sorted(errors), cutoff=0.8)
    guess = (
        say("Did you mean `{near}`?", near=near)
        if near
        else say("{it:capital} names it.", it=STATEMENT)
    )
    raise InputError(say("There is no error called `{name}`. {guess}", name=name, guess=guess))
