"""Tests that a learner wrote, but that pytest never runs."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Function, Sources, last_name, outside_functions
from katabox.judge.source.tests_source import is_check, is_fixture
from katabox.messages import say
from katabox.packs.lesson import Lesson

from .source_file import SourceFile

NEVER_RUNS = SlipKind.NEVER_RUNS
NEARLY_TEST = re.compile(r"^(test|tset|tets|tes|text)(?=_|$)|^test|_test$")
CALLED_BY_PYTEST = ("setup", "teardown", "runtest", "asyncsetup", "asyncteardown", "__")


def unrun_tests(lesson: Lesson, file: SourceFile) -> Iterator[Slip]:
    used = set(map(last_name, [*file.every(ast.Name), *file.every(ast.Attribute)]))
    used.update(lesson.exercise.names)  # A function of such a name has a slip of its own.
    yield from in_scope(file, file.tree.body, used)
    for node in file.tree.body:
        if isinstance(node, ast.ClassDef):
            yield from in_class(file, node, used)
        elif isinstance(node, ast.If) and "__main__" in ast.dump(node.test):
            for test in tests_in(node.body):
                cause = say(
                    '{test} never runs: it is under `if __name__ == "__main__":`, '
                    "which pytest skips.",
                    test=test.name,
                )
                yield file.slip(test, NEVER_RUNS, cause, say("Move it above that line."))
    yield from loose_asserts(file)
    yield from after_the_error(lesson, file)


def after_the_error(lesson: Lesson, file: SourceFile) -> Iterator[Slip]:
    """Find a block that expects several errors. Earlier lines that set the scene are fine."""
    for block in file.every(ast.With):
        if "raises" not in last_name(block.items[0].context_expr).lower():
            continue
        *earlier, last = block.body
        is_a_loop = isinstance(last, ast.For) and only_asks(lesson, last.body[-1])
        asserts_after = earlier and isinstance(earlier[-1], ast.Expr) and is_check(last)
        starts_afresh = earlier and is_of_its_own(lesson, last) and is_a_call(earlier[-1])
        is_dead = is_a_loop or asserts_after or starts_afresh
        if is_dead or any(only_asks(lesson, line) for line in earlier):
            cause = say("The first error ends this `with` block, so what follows it never runs.")
            fix = say("Give each error a `with` of its own, and put other lines after the block.")
            yield file.slip(block, NEVER_RUNS, cause, fix)


def is_a_call(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Call)


def is_of_its_own(lesson: Lesson, line: ast.stmt) -> bool:
    """Whether it uses no variable, so that no earlier call can be setting the scene for it."""
    names = {node.id for node in ast.walk(line) if isinstance(node, ast.Name)}
    return bool(names) and names <= set(lesson.exercise.names)


def only_asks(lesson: Lesson, line: ast.stmt) -> bool:
    """Whether it leaves nothing behind for a later line, so that its own error must be meant."""
    match line:
        case ast.Expr(ast.Subscript()):
            return True
        case ast.Expr(ast.Call(ast.Attribute(ast.Call() as call)) | (ast.Call() as call)):
            return last_name(call) in lesson.exercise.names
    return False


def tests_in(nodes: Any) -> list[Function]:
    return [node for node in nodes if is_a_test(node)]


def is_a_test(node: ast.AST) -> bool:
    return isinstance(node, Function) and node.name.startswith("test") and not is_fixture(node)


def has_a_check(node: ast.AST) -> bool:
    return any(map(is_check, ast.walk(node)))


def has_an_assert(function: Function) -> bool:
    """A method may be called by Python itself, and a decorated function by its decorator."""
    is_free = not function.decorator_list and not function.args.args
    return is_free and any(isinstance(node, ast.Assert) for node in function.body)


def in_scope(file: SourceFile, body: list[ast.stmt], used: set[str]) -> Iterator[Slip]:
    named = [node for node in body if isinstance(node, Function | ast.ClassDef)]
    last = {node.name: node for node in named}
    for node in named:
        name = node.name
        if name.lower().startswith("test") and last[name] is not node:
            cause = say(
                "This {name} never runs: line {line} has one with the same name.",
                name=name,
                line=last[name].lineno,
            )
            yield file.slip(node, NEVER_RUNS, cause, say("Give each test its own name."))
        elif isinstance(node, ast.ClassDef):
            continue
        elif name.startswith("test"):
            yield from in_test(file, node, used)
        elif not (name in used or is_fixture(node) or name.lower().startswith(CALLED_BY_PYTEST)):
            checks = any(is_check(n) and not isinstance(n, ast.Raise) for n in ast.walk(node))
            if checks and not is_imported(file, name):
                cause = say("{name} never runs: a test's name must start with test_.", name=name)
                better = NEARLY_TEST.sub("", name.lower()).strip("_")
                fix = say("Rename it to test_{better}.", better=better)
                yield file.slip(node, NEVER_RUNS, cause, fix)


def is_imported(file: SourceFile, name: str) -> bool:
    """Whether another test file uses it, as a helper."""
    others = (other for other in file.sources.tests if other != file.name)
    return any(name.encode() in file.sources.work[other] for other in others)


def in_test(file: SourceFile, test: Function, used: set[str]) -> Iterator[Slip]:
    waiting = test.body[:]
    for node in waiting:  # Only statements are visited, since this is done at every check.
        waiting += getattr(node, "body", [])
        is_unused = isinstance(node, Function) and node.name not in used
        if isinstance(node, Function) and is_unused and (is_a_test(node) or has_an_assert(node)):
            cause = say(
                "{name} never runs: it is indented inside {test}, where pytest does not look.",
                name=node.name,
                test=test.name,
            )
            fix = say("Line its `def` up with that of {test}.", test=test.name)
            yield file.slip(node, NEVER_RUNS, cause, fix)
    for place, node in enumerate(test.body[:-1]):
        if isinstance(node, ast.Return) and any(map(has_a_check, test.body[place + 1 :])):
            cause = say("The rest of {test} never runs: `return` ends it here.", test=test.name)
            yield file.slip(node, NEVER_RUNS, cause, say("A test needs no `return`: delete it."))


def in_class(file: SourceFile, node: ast.ClassDef, used: set[str]) -> Iterator[Slip]:
    tests, bases = tests_in(node.body), set(map(last_name, node.bases)) - {"object"}
    is_named_so = node.name.startswith("Test")
    if not tests:
        is_collected = is_named_so or "TestCase" in bases
        yield from in_scope(file, node.body, used) if is_collected else ()
        return
    starts = [n for n in node.body if isinstance(n, Function) and n.name == "__init__"]
    is_plain = not (
        bases or node.name in used or "__test__" in used or is_imported(file, node.name)
    )
    which = say(
        "{test} and the other tests in it never run" if tests[1:] else "{test} never runs",
        test=tests[0].name,
    )
    if is_plain and not is_named_so:
        better = node.name.replace("Tests", "").replace("Test", "").removeprefix("test").strip("_")
        cause = say(
            "{which}: pytest skips the class {name}, whose name does not start with Test.",
            which=which,
            name=node.name,
        )
        fix = say("Rename it to Test{name}.", name=better[:1].upper() + better[1:])
        yield file.slip(node, NEVER_RUNS, cause, fix)
    elif is_plain and starts:
        cause = say(
            "{which}: pytest skips the class {name}, because it has an `__init__`.",
            which=which,
            name=node.name,
        )
        yield file.slip(starts[0], NEVER_RUNS, cause, say("Rename `__init__` to `setup_method`."))
    else:
        yield from in_scope(file, node.body, used)


def loose_asserts(file: SourceFile) -> Iterator[Slip]:
    loose = [node for node in outside_functions(file.tree) if isinstance(node, ast.Assert)]
    for node in sorted(loose, key=lambda node: node.lineno)[:1]:
        cause = say("This line has an assert outside any test, so it does not count.")
        fix = say("Put it in a function whose name starts with test_.")
        yield file.slip(node, NEVER_RUNS, cause, fix)


def tests_among_the_code(lesson: Lesson, file: SourceFile) -> Iterator[Slip]:
    if any(
        alias.name == "*" or alias.name.startswith("test")
        for test in file.sources.tests
        for alias in SourceFile(test, file.sources).every(ast.alias)
    ):
        return  # pytest runs what a test file imports.
    for test in [test for test in tests_in(file.tree.body) if has_a_check(test)][:1]:
        cause = say(
            "{test} never runs: pytest looks for tests only in files like {file}.",
            test=test.name,
            file=lesson.test_file,
        )
        yield file.slip(test, NEVER_RUNS, cause, say("Move it to {file}.", file=lesson.test_file))


def tests_left_out(lesson: Lesson, sources: Sources) -> Iterator[Slip]:
    """Settings that choose some other test file are taken to be meant."""
    tree = None if sources.tests else sources.trees.get(lesson.test_file)
    for test in tests_in(tree.body if tree else [])[:1]:
        cause = say(
            "{test} never runs: the settings in {file} leave out every test file.",
            test=test.name,
            file=sources.settings.file,
        )
        fix = say("Change them, or delete them.")
        yield SourceFile(lesson.test_file, sources).slip(test, NEVER_RUNS, cause, fix)
