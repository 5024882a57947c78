"""What the sources say before anything runs: the kind of exercise, its examples and its names."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from katabox.actions import action
from katabox.errors import InputError
from katabox.exercise import call
from katabox.messages import Message, say
from katabox.protocol.work import CONFTEST, base_name, is_taken

from .adapting import opened, trial_lines
from .examples import (
    Definition,
    Example,
    arrows_in,
    as_case,
    call_in,
    defined_in,
    docstrings_in,
    doctests_in,
    read_by,
    tried_in,
    typed_example,
)
from .harvest import Harvester, names_tested
from .runs import runs_tested, samples_in, typed_lines
from .sources import Sources, imports_in

STATEMENT = "the statement"
READS = re.compile(r"\binput *\(|stdin")


class Options(NamedTuple):
    examples: Sequence[str] = ()  # Calls, or for a program the typed lines.
    assumptions: Sequence[str] = ()
    is_program: bool = False  # It is also taken to be one if there is nothing to call.
    ignore: Sequence[str] = ()  # In printed text: any of `packs.pack.IGNORABLE`.


class NoExamplesError(InputError):
    def __init__(self, file: str, is_program: bool) -> None:
        if is_program:
            how = action("`--example '3\\n4'`, or in .in files", "the Examples box")
            text = "{file} has no examples: give the lines that a user would type, with {how}"
        else:
            how = action("`--example 'f(3)'`", "the Examples box")
            text = "{file} has no examples: give a test file, doctests, or calls with {how}"
        super().__init__(say(text, file=file, how=how))
        self.is_program = is_program


def looks_like_a_program(sources: Sources, options: Options) -> bool:
    """It has nothing to call, or it reads input and its examples are not calls."""
    defined = defined_in(sources.solution)
    callables = [name for name in defined if isinstance(defined[name], Definition)]
    callables += re.findall(r"(?m)^(\w+) = lambda", sources.solution)
    is_run = bool(trial_lines(sources.solution)) or not callables
    if is_run and not set(callables) - {"main"}:
        prints = bool(re.search(r"print\(|stdout", sources.solution))
        return prints or bool(sources.runs) or not sources.tests
    is_called = any(
        re.search(rf"\b{name}\(", text) for name in callables for text in options.examples
    )
    if is_called or not is_run:
        return False
    if READS.search(sources.solution) and (sources.runs or options.examples):
        return True
    return not (names_in_tests(sources) or calls_of(sources, options))


def calls_of(sources: Sources, options: Options) -> list[Example]:
    """The calls with which the solution tries itself out count only if there is nothing else."""
    solution, file = sources.solution, sources.solution_file
    names = defined_in(solution)
    found = [typed_example(text, solution) for text in options.examples]
    shown = [e for text in docstrings_in(solution) for e in doctests_in(text, file, sources.id)]
    # A helper of the solution's own is not asked for just because it has a doctest.
    asked = names_in_tests(sources) or [name for name in names if not name.startswith("_")]
    private = {n for n in names if isinstance(names[n], Definition) and n not in asked}
    found += [each for each in shown if private.isdisjoint(read_by(ast.parse(each.case)))]
    for name, text in sources.doctests.items():
        found += doctests_in(text, name, sources.id)
    for name, test in sources.tests.items():
        found += Harvester(with_conftest(test, sources), name, sources.id, names).examples()
    if not sources.tests:  # Otherwise they say what is demanded, and the statement only explains.
        for block in re.split(r"(?m)^ *```.*", sources.statement):
            found += doctests_in(block, STATEMENT, sources.id)
        found += arrows_in(sources.statement, STATEMENT, names)
        found += arrows_in(solution, file, names)
    if not (found or sources.tests):
        callables = [name for name in names if isinstance(names[name], Definition)]
        found += tried_in(opened(trial_lines(solution)), file, callables)
    return found


def with_conftest(test: str, sources: Sources) -> str:
    return f"{sources.helpers.get(CONFTEST, b'').decode()}\n{test}"


def runs_of(sources: Sources, options: Options) -> Iterator[Example]:
    for text in options.examples:
        found = re.fullmatch(r"run\(.*\)", text) and call_in(text)
        lines = map(str, found[1]) if found else typed_lines(text.replace("\\n", "\n"))
        yield Example(call("run", *lines), "the example")
    for file, (typed, printed) in sources.runs.items():
        yield Example(call("run", *typed_lines(typed) * bool(typed)), file, claims=(printed,))
    if not (options.examples or sources.runs or sources.tests):
        for typed, printed in samples_in(sources.statement):
            yield Example(call("run", *typed_lines(typed)), STATEMENT, claims=(printed,))
    if not READS.search(sources.solution):
        if re.search(r"\b(argv|argparse)\b", sources.solution) and not sources.tests:
            text = "{file} reads its command line, but a program's examples can only be typed in"
            raise InputError(say(text, file=sources.solution_file))
        yield Example("run()", sources.solution_file, test=next(iter(sources.tests), ""))
    for file, test in sources.tests.items():
        yield from runs_tested(test, file)


def without_stuck_tests(
    sources: Sources, found: list[Example], is_program: bool, notes: list[Message]
) -> tuple[Sources, list[Example]]:
    """What such tests type into a program is kept. A call's answer may be more than they ask."""
    stuck = {f: cause for f, test in sources.tests.items() if (cause := what_stops(test, sources))}
    tests = {file: test for file, test in sources.tests.items() if file not in stuck}
    found = [
        each._replace(test="") if each.test.partition("::")[0] in stuck else each
        for each in found
        if is_program or each.origin not in stuck
    ]
    for file, cause in stuck.items():
        if not found:
            how = action("`--example`", "the Examples box")
            text = "{file} {cause}: give examples in its place, with {how}"
            raise InputError(say(text, file=file, cause=cause, how=how))
        text = "{file} is not run, as it {cause}."
        text += " What it types counts, with the output of your solution." * any(
            each.origin == file for each in found
        )
        notes.append(say(text, file=file, cause=cause))
    return replace(sources, tests=tests, helpers=sources.helpers if tests else {}), found


def what_stops(test: str, sources: Sources) -> Message | None:
    """Say why a file of tests could not run in a check."""
    given = {sources.id, *(name.removesuffix(".py") for name in [*sources.data, *sources.helpers])}
    imports = [node for node in ast.parse(test).body if is_an_import(node)]
    needed = imports_in(as_case(imports).encode()) - given
    if missing := sorted(name for name in needed if not (is_taken(name) or find_spec(name))):
        return say("needs the package `{name}`, which a check does not have", name=missing[0])
    if re.search(r"\bsubprocess\b|\bos\.(system|popen)\(", test):
        return say("starts another program, which a check does not allow")
    return None


def names_in_tests(sources: Sources) -> list[str]:
    defined, tests = defined_in(sources.solution), sources.tests.values()
    found = {n for t in tests for n in names_tested(with_conftest(t, sources), sources.id, defined)}
    return [name for name in defined if name in found]


def names_asked_for(sources: Sources, cases: Iterable[str]) -> list[str]:
    defined, tested = defined_in(sources.solution), names_in_tests(sources)
    used = {name for case in cases for name in read_by(ast.parse(case))}
    own = [n for n in defined if n in tested or (n in used and not is_an_import(defined[n]))]
    if not own:
        text = "the tests use nothing that {file} defines: they must import from it"
        raise InputError(say(text, file=sources.solution_file))
    if not re.search(r"\b(def|class|lambda)\b", sources.solution):
        text = "{file} defines no function or class, and prints nothing: a test could try nothing"
        raise InputError(say(text, file=sources.solution_file))
    return own


def is_an_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def with_data_sorted(sources: Sources, cases: Iterable[str]) -> Sources:
    """Students get only the files that the exercise names: others may hold answers or marks."""
    text = "\n".join([sources.solution, sources.starter, sources.statement, *cases])
    is_searched = bool(re.search(r"\b(glob|listdir|iterdir|scandir)\(", sources.solution))

    def is_named(path: str) -> bool:
        quoted_stem = rf"""["']{re.escape(path.rpartition(".")[0])}["']"""
        return base_name(path) in text or bool(re.search(quoted_stem, text))

    given = {
        p: c for p, c in sources.data.items() if p.endswith(".py") or is_searched or is_named(p)
    }
    tests = "\n".join(sources.tests.values())
    hidden = {p: c for p, c in sources.data.items() if p not in given and base_name(p) in tests}
    return replace(sources, data=given, helpers=sources.helpers | hidden)
