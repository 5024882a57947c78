"""Writing a made kata down, as files that a teacher can read and edit."""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent

from katabox.errors import InputError
from katabox.exercise import Mistake, Rule
from katabox.files.text import text_of
from katabox.judge.differences import Difference
from katabox.packs import Kata
from katabox.protocol.observations import Seen, lines_of
from katabox.protocol.values import NOT_PLAIN, shown

from .examples import read_by
from .gathering import STATEMENT, names_in_tests
from .inputs import Inputs
from .proposal import Proposal
from .starter import as_asked_for, outline_of, program_outline, statement_from
from .survey import Answer

EXAMPLES_SHOWN, LONGEST_SHOWN = 4, 400
ONLY_EXAMPLES = "only the teacher's examples count"
HOW_COMPARED = (
    "Put any question inside the brackets of `input()`, where its words do not count. "
    "Nor do spaces at the ends of lines, or blank lines at the end."
)
IGNORED = {
    "case": "Capital letters do not matter.",
    "punctuation": "Punctuation does not matter.",
    "words": "Only the numbers that you print matter.",
}
HEADING = '''\
"""Made by `kata make`. Edit it as you like: making the kata again keeps your edits.

To rename a mistake, change its first text. To drop one, delete its line.
"""
'''


class MadeKata(Kata):
    """A kata held in memory. Its `folder` exists nowhere, and only names it in messages."""

    def __init__(self, kata_id: str, files: Mapping[str, bytes]) -> None:
        super().__init__(Path(kata_id))
        self.files = dict(files)

    def has(self, name: str) -> bool:
        return name in self.files

    def text(self, name: str) -> str:
        if name not in self.files:
            raise InputError(f"{self.id}/{name} is missing")
        return text_of(self.files[name], f"{self.id}/{name}")

    def files_in(self, folder: str) -> dict[str, bytes]:
        paths = [path for path in sorted(self.files) if path.rpartition("/")[0] == folder]
        return {path.partition("/")[2]: self.files[path] for path in paths}


@dataclass
class Contents:
    """What has been settled about a kata so far."""

    proposal: Proposal
    inputs: Sequence[Inputs] = ()
    rules: Sequence[Rule] = ()
    dropped: Sequence[str] = ()
    starter: str = ""
    first_test: str = ""
    order: int = 0
    several_answers: dict[str, str] = field(default_factory=dict)

    def kata(self) -> MadeKata:
        sources = self.proposal.sources
        texts = {
            "kata.toml": self.settings(),
            "statement.md": self.statement(),
            "solution.py": sources.solution,
            "exercise.py": "\n".join(self.exercise()) + "\n",
            f"start/{sources.id}.py": self.starter or own_starter(self.proposal),
            f"start/test_{sources.id}.py": self.first_test or imports_for("", self.proposal),
            **{f"tests/{name}": text for name, text in sources.tests.items()},
        }
        given = {f"start/{name}": content for name, content in sources.data.items()}
        hidden = {f"tests/{name}": content for name, content in sources.helpers.items()}
        return MadeKata(sources.id, given | hidden | {path: texts[path].encode() for path in texts})

    def settings(self) -> str:
        options = self.proposal.options
        lines = [f"summary = {quoted(summary_of(self.proposal))}", f"order = {self.order}"]
        lines += ["program = true"] * self.proposal.is_program
        lines += [f"ignore = {json.dumps(list(options.ignore))}"] * bool(options.ignore)
        return "\n".join(lines) + "\n"

    def sentences(self) -> list[str]:
        is_shared = len(self.proposal.callees) > 1
        found = [f"in `{i.name}`, " * is_shared + each for i in self.inputs for each in i.sentences]
        assumed = [f"`{each}` holds" for each in self.proposal.options.assumptions]
        return found if self.inputs else assumed

    def statement(self) -> str:
        proposal = self.proposal
        parts = [task_of(proposal)]
        examples = [shown_example(c, proposal) for c in telling_examples(proposal, self.dropped)]
        if not any("\n" in case for case in proposal.examples):  # Single calls share a block.
            examples = ["\n\n".join(examples).replace("```\n\n```pycon\n", "")] * bool(examples)
        if examples and ">>>" not in parts[0]:
            parts += [
                "## Examples" if "## Example" not in parts[0] else "## More examples",
                *examples,
            ]
        parts += self.comparing()
        if sentences := self.sentences():
            opening = "Unless the task or an example shows otherwise:"
            parts += [
                "## You may assume",
                opening,
                "\n".join(f"- {as_sentence(s)}" for s in sentences),
            ]
        return "\n\n".join(parts) + "\n"

    def comparing(self) -> list[str]:
        """Say what does not count in printed text, unless the teacher's own tests decide that."""
        proposal = self.proposal
        if proposal.sources.tests or not (proposal.is_program or proposal.survey.prints):
            return []
        told = [HOW_COMPARED] * proposal.is_program
        told += [words for key, words in IGNORED.items() if key in proposal.options.ignore]
        return ["## What you print", " ".join(told)] if told else []

    def exercise(self) -> Iterator[str]:
        proposal, predicates = self.proposal, self.predicates()
        more = [case for each in self.inputs for case in each.answers if case not in self.dropped]
        yield HEADING
        if any("fullmatch(" in predicate for predicate in predicates.values()):
            yield "from re import fullmatch\n"
        helper = ", call" * any("MORE_CASES" in predicate for predicate in predicates.values())
        yield f"from katabox.exercise import Exercise, Mistake, Rule{helper}\n"
        yield "exercise = Exercise("
        yield f"    names={as_list(proposal.survey.names)},\n    strict=False,"
        named = {"tests": list(proposal.sources.tests), "prints": proposal.survey.prints}
        yield from (f"    {key}={as_list(values)}," for key, values in named.items() if values)
        sentences = [each.replace("`", "") for each in self.sentences()]
        yield from block(
            "inputs=[", map(quoted, sentences if self.inputs else [ONLY_EXAMPLES, *sentences]), "]"
        )
        yield from block("counts={", (f"{quoted(n)}: {p}" for n, p in predicates.items()), "}")
        if self.several_answers:
            loose = (f"{quoted(n)}: {p}" for n, p in self.several_answers.items())
            yield from block("several_answers={", loose, "}")
        yield from block("rules=[", map(rule_source, self.rules), "]")
        yield from block("dropped=[", map(quoted, self.dropped), "]") if self.dropped else ()
        yield "    generate=lambda random: MORE_CASES,\n)" if more else ")"
        if more:
            yield "\n".join(["\nMORE_CASES = [", *(f"    {quoted(case)}," for case in more), "]"])

    def predicates(self) -> dict[str, str]:
        """Say which inputs count besides the rules' cases: those accepted, and the tests' own."""
        found = {}
        for callee in self.proposal.callees:
            inputs = next((each for each in self.inputs if each.name == callee.name), None)
            exact = [c for c, e in self.proposal.examples.items() if e.is_a_test and e.is_exact]
            rows = [row for case in exact if (row := callee.row(case))]
            values = "".join(f"{parameter.code}, " for parameter in callee.parameters).strip()
            choices = [f"({values}) in {rows!r}"] * bool(rows)
            if inputs:
                listed = f'call("{callee.name}", {callee.passed}) in MORE_CASES'
                choices.insert(
                    0, f"({inputs.condition})" if inputs.condition and not self.dropped else listed
                )
            if choices:
                found[callee.name] = callee.source(" or ".join(choices))
        return found


def quoted(text: str) -> str:
    """As both Python and TOML read it."""
    return (
        json.dumps(text, ensure_ascii=False) if text.isprintable() or text.isascii() else repr(text)
    )


def as_list(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(quoted, texts))}]"


def block(opening: str, items: Iterator[str], closing: str) -> Iterator[str]:
    lines = [indent(f"{item},", " " * 8) for item in items]
    yield (
        "\n".join([f"    {opening}", *lines, f"    {closing},"])
        if lines
        else f"    {opening}{closing},"
    )


def rule_source(rule: Rule) -> str:
    lines = ["Rule(", f"    says={quoted(rule.says)},", f"    try_with={quoted(rule.try_with)},"]
    lines += block("cases=[", map(quoted, rule.cases), "]")
    lines += block("mistakes=[", map(mistake_source, rule.mistakes), "]")
    return "\n".join([*lines, ")"])


def mistake_source(mistake: Mistake) -> str:
    """On one line, so that a teacher's edit of it is found again wherever it has moved to."""
    return f"Mistake({quoted(mistake.name)}, {edit_of(mistake)})"


def edit_of(mistake: Mistake) -> str:
    key, table = ("replace", mistake.replace) if mistake.replace else ("when", mistake.when)
    pairs = ", ".join(f"{quoted(old)}: {quoted(new)}" for old, new in table.items())
    return f"{key}={{{pairs}}}"


def as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def task_of(proposal: Proposal) -> str:
    sources = proposal.sources
    names = () if proposal.is_program else proposal.survey.names
    own = sources.statement or statement_from(
        sources.solution, asked_for(proposal), sources.id, names, proposal.is_program
    )
    title = sources.id.replace("_", " ").capitalize()
    is_titled = own.startswith("# ") and not re.match(r"# (Instructions|Introduction)\b", own)
    return (
        own
        if is_titled
        else f"# {title}\n\n"
        + re.sub(
            r"(?m)^# (?=Instructions|Introduction)",
            "## ",
            re.sub(r"(?m)^# Instructions append\n+", "", own),
        )
    )


def summary_of(proposal: Proposal) -> str:
    paragraphs = [each for each in task_of(proposal).split("\n\n") if each[:1].isalpha()]
    first = " ".join((proposal.sources.summary or next(iter(paragraphs), "")).split())
    first = re.sub(r"^Write `[^`]*`\. ", "", first)
    sentence = re.split(r"(?<=[.!?]) ", first)[0].rstrip(".:").replace("`", "")
    title = proposal.sources.id.replace("_", " ").capitalize()
    return sentence if 0 < len(sentence) <= 100 else title


def telling_examples(proposal: Proposal, dropped: Sequence[str]) -> list[str]:
    """A few short examples: first one of each function, and then others with new answers."""
    firsts, by_answer, usable = dict[str, str](), dict[str, str](), []
    for case, answer in proposal.answers.items():
        is_short = len(case) + len(answer.observation) < LONGEST_SHOWN
        example = proposal.examples[case]
        if is_short and case not in dropped and example.is_exact and example.origin != STATEMENT:
            usable.append(case)
            firsts.setdefault(case.partition("(")[0], case)
            by_answer.setdefault(answer.observation, case)
    ranked = dict.fromkeys([*firsts.values(), *by_answer.values(), *usable])
    kept = list(ranked)[: max(EXAMPLES_SHOWN, len(proposal.callees))]
    return [case for case in usable if case in kept]


def is_printing(case: str, proposal: Proposal) -> bool:
    return proposal.is_program or case.partition("(")[0] in proposal.survey.prints


def shown_example(case: str, proposal: Proposal) -> str:
    seen = proposal.answers[case].lines
    if proposal.is_program:
        typed = "\n".join(map(ast.literal_eval, ast.parse(case).body[0].value.args))  # type: ignore[attr-defined]
        given = (
            f"If you type\n\n```text\n{typed}\n```\n\nit prints" if case != "run()" else "It prints"
        )
        return f"{given}\n\n```text\n{seen[0].value}\n```"
    lines = []
    for line, each in zip(lines_of(case), seen, strict=True):
        lines.append(">>> " + line.replace("\n", "\n... "))
        if each.raised:
            lines += ["Traceback (most recent call last):", each.raised[0]]
        elif each.value is not NOT_PLAIN and each.value is not None:
            lines.append(each.value if is_printing(line, proposal) else shown(each.value))
    return "\n".join(["```pycon", *lines, "```"])


def asked_for(proposal: Proposal) -> str:
    sources = proposal.sources
    used = (*proposal.examples, *sources.tests.values())
    return as_asked_for(sources.solution, used, sources.statement)


def own_starter(proposal: Proposal) -> str:
    sources = proposal.sources
    used = "\n".join([*proposal.examples, *sources.tests.values()])
    if proposal.is_program:
        return program_outline(sources.solution, names_in_tests(sources), used)
    return outline_of(asked_for(proposal), proposal.survey.names, used)


def first_test_of(case: str, answer: Answer, proposal: Proposal, *, is_weak: bool = False) -> str:
    """A weak one only asks for some answer, for a kata whose every example catches everything."""
    lines, seen = lines_of(case), answer.lines
    if is_printing(case, proposal) and not proposal.is_program and len(lines) == 1:
        name, _, arguments = case.partition("(")
        lines = [f"printed({name}{'' if arguments == ')' else ', '}{arguments}"]
    body = Difference(lines, seen, Seen(seen[-1].value)).as_test()
    example = proposal.examples.get(case)
    title = re.sub(r"\W+", "_", example.title if example else "") or "first_example"
    if is_weak:
        kind, title = type(seen[-1].value).__name__, "gives_an_answer"
        asked = (
            f"{lines[-1]} != ''"
            if is_printing(case, proposal)
            else f"isinstance({lines[-1]}, {kind})"
        )
        body = "\n".join([*lines[:-1], f"assert {asked}"])
    return test_file(title, body, proposal)


def test_file(title: str, body: str, proposal: Proposal) -> str:
    return f"{imports_for(body, proposal)}\n\ndef test_{title}():\n{indent(body, '    ')}\n"


def imports_for(body: str, proposal: Proposal) -> str:
    used = set(read_by(ast.parse(body)))
    lines = ["import pytest\n"] * ("pytest" in used)
    if proposal.is_program:
        return "\n".join([*lines, "from program import run\n"])
    lines += ["from program import printed"] * bool(proposal.survey.prints)
    return "\n".join(
        [*lines, f"from {proposal.sources.id} import {', '.join(proposal.survey.names)}\n"]
    )
