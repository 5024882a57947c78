"""A kata as the checker sees it: only text, so that it can be sent to a sandbox."""

import re
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from random import Random
from types import CodeType, ModuleType

from katabox.errors import KataFaultError
from katabox.exercise import Exercise, Mistake, Rule
from katabox.messages import from_markdown, say
from katabox.protocol.observations import is_test
from katabox.protocol.requests import CaseTerms
from katabox.protocol.script import script_module
from katabox.protocol.wrong_answers import with_wrong_answers

from .pack import Kata

STARTER = "<starter>"  # Stands where a mistake's name does.
PROGRAM = "program"
CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
PROMPTED_LINE = re.compile(r"^(?:>>>|\.\.\.) (.*)$", re.MULTILINE)
IDENTIFIER = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Lesson:
    id: str
    statement: str
    solution: str
    exercise_source: str
    starter: str
    first_test: str
    kind: str = ""  # PROGRAM for a script.
    ignored: str = ""  # What does not count in printed text, with spaces between.
    packed_files: str = ""  # The rest of `start/`, and `tests/`, as `packed` writes them.

    @cached_property
    def exercise(self) -> Exercise:
        try:
            exercise = getattr(module_from(self.exercise_source, "exercise"), "exercise", None)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            if missing := re.search(r"Exercise\.__init__\(\) missing .*?: (.*)", cause):
                cause = "Exercise(...) needs " + from_markdown(missing[1].replace("'", "`"))
            raise KataFaultError(f"{self.id}/exercise.py does not load: " + cause) from None
        if not isinstance(exercise, Exercise):
            raise KataFaultError(f"{self.id}/exercise.py must set exercise = Exercise(...)")
        if not callable(exercise.generate):
            raise KataFaultError(say("{id}/exercise.py: `generate` must be a function", id=self.id))
        return exercise

    @cached_property
    def text(self) -> dict[str, str]:
        """What `Lesson(**text)` makes it again from."""
        values = {field: getattr(self, field.name) for field in fields(self)}
        return {field.name: value for field, value in values.items() if value != field.default}

    @property
    def is_program(self) -> bool:
        return self.kind == PROGRAM

    @property
    def ignore(self) -> tuple[str, ...]:
        return tuple(self.ignored.split())

    @property
    def may_print(self) -> bool:
        return self.is_program or bool(self.exercise.prints) or not self.exercise.strict

    @property
    def tested_module(self) -> str:
        """The module that tests import the kata's names from. A program's only name is `run`."""
        return "program" if self.is_program else self.id

    @cached_property
    def given_files(self) -> dict[str, bytes]:
        """The data files and modules that come with the starter."""
        return unpacked(self.packed_files, "start/")

    @cached_property
    def hidden_files(self) -> dict[str, bytes]:
        """The teacher's tests, and what they need."""
        return unpacked(self.packed_files, "tests/")

    @cached_property
    def terms(self) -> CaseTerms:
        exercise, hidden = self.exercise, tuple(self.hidden_files.items())
        prints, tests = tuple(exercise.prints), tuple(exercise.tests)
        return CaseTerms(self.is_program, prints, self.ignore, exercise.strict, tests, hidden)

    @cached_property
    def written_scripts(self) -> set[tuple[str, ...]]:
        """Each written case's calls, and each beginning of them, spelt as `call` spells them."""
        import ast

        scripts: set[tuple[str, ...]] = set()
        for case in (ast.parse(case) for case in self.written_cases if not is_test(case)):
            calls = [node for node in ast.walk(case) if isinstance(node, ast.Call)]
            script: tuple[str, ...] = ()
            for node in sorted(calls, key=lambda node: (node.end_lineno, node.end_col_offset)):
                if isinstance(node.func, ast.Attribute):
                    node = ast.Call(ast.Name(node.func.attr), node.args, node.keywords)
                elif ast.unparse(node.func) not in self.exercise.names:
                    continue
                scripts.add(script := (*script, ast.unparse(node)))
        return scripts

    @property
    def code_file(self) -> str:
        return f"{self.id}.py"

    @property
    def test_file(self) -> str:
        return f"test_{self.id}.py"

    def supplied_work(self, code: str) -> dict[str, bytes]:
        """Return this code beside the supplied first test."""
        own = {self.code_file: code.encode(), self.test_file: self.first_test.encode()}
        return self.given_files | own

    @cached_property
    def mistakes(self) -> dict[str, Mistake]:
        return {mistake.name: mistake for rule in self.exercise.rules for mistake in rule.mistakes}

    def rule_of(self, mistake: str) -> Rule:
        return next(rule for rule in self.exercise.rules if self.mistakes[mistake] in rule.mistakes)

    @property
    def mistakes_to_catch(self) -> list[str]:
        return [name for name, mistake in self.mistakes.items() if mistake.needs_test]

    def source(self, mistake: str | None = None) -> str:
        """Return the reference's source, with the named mistake made in it."""
        if mistake is None:
            return self.solution
        if mistake == STARTER:
            return self.starter
        source, edit = self.solution, self.mistakes[mistake]
        for old, new in edit.replace.items():
            if source.count(old) != 1:
                raise KataFaultError(
                    f"the mistake {mistake!r} edits {old!r}, "
                    f"which is in solution.py {source.count(old)} times instead of once"
                )
            source = source.replace(old, new)
        source = f"{source}\n{dedented(edit.append)}\n"
        for name, condition in edit.when.items():
            prints = name in self.exercise.prints
            source = with_wrong_answers(
                source, None if self.is_program else name, condition, prints
            )
        return source

    def module(self, mistake: str | None = None) -> ModuleType:
        """Return a new copy of the reference, or of one of its mistakes."""
        if self.is_program:
            return script_module(compiled(self.source(mistake), "solution"), self.ignore)
        return module_from(self.source(mistake), "solution")

    @cached_property
    def written_cases(self) -> list[str]:
        """The statement's examples, then each rule's cases."""
        from_rules = [dedented(case) for rule in self.exercise.rules for case in rule.cases]
        return self.kept([*(self.statement_cases() if self.exercise.strict else ()), *from_rules])

    def without_cases(self, cases: Collection[str]) -> "Lesson":
        """Return the same kata, in which these cases do not count."""
        starts = tuple(f"{case}\n" for case in cases)  # A case is shown up to its wrong line.
        longer = [case for case in self.all_cases() if case.startswith(starts)]
        dropped = sorted({*self.exercise.dropped, *cases, *longer})
        edit = f"import dataclasses\nexercise = dataclasses.replace(exercise, dropped={dropped!r})"
        return replace(self, exercise_source=f"{self.exercise_source}\n{edit}\n")

    def kept(self, cases: Sequence[str]) -> list[str]:
        dropped = set(map(dedented, self.exercise.dropped))
        return [case for case in dict.fromkeys(cases) if case not in dropped]

    def statement_cases(self) -> list[str]:
        """A block of examples is one case if it sets a variable, and otherwise a case a line."""
        cases: list[str] = []
        for block in CODE_BLOCK.findall(self.statement):
            lines = [line for line in PROMPTED_LINE.findall(block) if not self.is_own_import(line)]
            is_script = any(re.match(r"\s|\w+ = |import |from ", line) for line in lines)
            cases += ["\n".join(lines)] if is_script else lines
        return cases

    def is_own_import(self, line: str) -> bool:
        """A statement may show this line, but a case has the kata's names already."""
        return line.startswith((f"from {self.id} import ", "from program import "))

    def all_cases(self) -> list[str]:
        """The written cases, then the generated ones."""
        generated = map(dedented, self.exercise.generate(Random(self.id)) or ())
        return self.kept([*self.written_cases, *generated])

    @cached_property
    def promised_words(self) -> set[str]:
        """Every identifier that the statement or the starter shows as code."""
        prose = CODE_BLOCK.sub("", self.statement)
        code = CODE_BLOCK.findall(self.statement) + re.findall(r"`([^`]+)`", prose)
        code += re.findall(r"(?:def|class) (\w+)", self.starter)
        return set(IDENTIFIER.findall(" ".join(code)))


def lesson_of(kata: Kata) -> Lesson:
    own = (f"{kata.id}.py", f"test_{kata.id}.py")
    files = {f"start/{name}": data for name, data in kata.start_folder().items() if name not in own}
    files |= {f"tests/{name}": data for name, data in kata.tests_folder().items()}
    return Lesson(
        id=kata.id,
        statement=kata.text("statement.md"),
        solution=kata.text("solution.py"),
        exercise_source=kata.text("exercise.py"),
        starter=kata.text(f"start/{kata.id}.py"),
        first_test=kata.text(f"start/test_{kata.id}.py"),
        kind=PROGRAM if kata.is_program else "",
        ignored=" ".join(kata.ignore),
        packed_files=packed(files),
    )


def packed(files: Mapping[str, bytes]) -> str:
    """Write files as text: a line for each one's path, then a line for its content."""
    return "".join(f"{path}\n{b2a_base64(data).decode()}" for path, data in files.items())


def unpacked(text: str, folder: str) -> dict[str, bytes]:
    lines = text.split("\n")
    files = zip(lines[::2], lines[1::2], strict=False)
    return {p.removeprefix(folder): a2b_base64(data) for p, data in files if p.startswith(folder)}


def holds(predicate: Callable[..., object], values: Sequence[object]) -> bool:
    """Apply one of an exercise's predicates. Arguments that make it fail do not satisfy it."""
    try:
        return bool(predicate(*values))
    except Exception:
        return False


def dedented(code: str) -> str:
    if "\n" not in code:
        return code.strip()
    from textwrap import dedent

    return dedent(code).strip()


@cache
def compiled(source: str, name: str) -> CodeType:
    # The last line keeps it apart from a learner's equal code, which a round's `compile` replaces.
    return compile(f"{source}\n# The kata's own.", f"<{name}>", "exec", dont_inherit=True)


def module_from(source: str, name: str) -> ModuleType:
    module = ModuleType(f"_kata_{name}")
    sys.modules[module.__name__] = module  # Dataclasses look their module up while it runs.
    try:
        exec(compiled(source, name), vars(module))
    finally:
        sys.modules.pop(module.__name__, None)  # No import may reach it.
    return module
