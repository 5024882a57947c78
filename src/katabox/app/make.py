"""Making katas from the exercises that a teacher has, on files in memory.

For each of `exercises_in(files)`: `propose`, let the teacher tick its inputs, `learn_from` a class
if there is one, `draft`, let them rename or drop its mistakes, and `finish`. A runner drives each
of those four. InputError says why an exercise cannot be made a kata, and nothing is written here.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from katabox.authoring.draft import (
    Draft,
    catchers,
    draft_of,
    evidence_for,
    rules_of,
    without_unsteady_inputs,
)
from katabox.authoring.examples import defined_in
from katabox.authoring.gathering import NoExamplesError, Options
from katabox.authoring.harvest import Harvester
from katabox.authoring.inputs import Inputs
from katabox.authoring.kata_files import Contents, MadeKata
from katabox.authoring.merge import merged_files
from katabox.authoring.mistakes import Cases
from katabox.authoring.pack_check import FaultOfAMistake, findings_of
from katabox.authoring.proposal import Proposal, proposal_for
from katabox.authoring.runs import runs_tested
from katabox.authoring.sources import ExerciseFolder, exercises_in, is_a_test, read_sources
from katabox.classroom.plan import plan_class
from katabox.classroom.submissions.downloads import Download
from katabox.errors import InputError
from katabox.files.formats import parse_json
from katabox.files.names import is_clutter
from katabox.files.text import decoded
from katabox.judge.answer_key import AnswerKey
from katabox.judge.asking import Asking
from katabox.messages import Message, say
from katabox.packs import Kata
from katabox.packs.assignment import Assignment, assignment_bytes, files_of, read_assignment
from katabox.packs.lesson import Lesson, lesson_of
from katabox.protocol.observations import is_test
from katabox.protocol.work import CONFTEST

__all__ = [
    "Draft",
    "Made",
    "MadeKata",
    "NoExamplesError",
    "Options",
    "Overview",
    "Proposal",
    "attempts_in",
    "draft",
    "exercises_in",
    "finish",
    "learn_from",
    "open_katas",
    "outline_for",
    "overview_of",
    "propose",
    "saved_katas",
]

AS_MADE = ".made.json"  # In a kata's folder: its files before any edit, to tell the edits by.
AS_MADE_FORMAT = 1
MORE_COULD_COUNT = say("Only your examples count. With `--inputs proposed`, more inputs would.")


class Made(NamedTuple):
    kata: MadeKata  # It has passed the pack check. Its `files` are what to write.
    notes: list[Message]


class MistakeOverview(NamedTuple):
    name: str
    needs_test: bool
    caught_by: list[int]  # Places among the cases.


class Overview(NamedTuple):
    inputs: list[str]
    cases: list[str]
    mistakes: list[MistakeOverview]


def propose(
    folder: ExerciseFolder, options: Options, kata_id: str | None = None
) -> Asking[Proposal]:
    """Run the solution on its examples. The result's `inputs` are for the teacher to tick."""
    proposal = yield from proposal_for(read_sources(folder, kata_id), options)
    return (yield from without_unsteady_inputs(proposal))


def ticked(proposal: Proposal, accepted: Collection[str]) -> list[Inputs]:
    return [each for each in proposal.inputs if each.name in accepted]


def outline_for(proposal: Proposal) -> MadeKata:
    """The kata without its mistakes, which is enough to recognise students' work by."""
    return Contents(proposal).kata()


def attempts_in(download: Download, kata: Kata) -> list[bytes]:
    """Return the students' code: each one's file for this kata, or else every loose `.py` file."""
    loose = [
        each for each in download.entries if each.path.endswith(".py") and not is_a_test(each.path)
    ]
    attempts = []
    if any("/" in each.path or not each.path.endswith(".py") for each in download.entries):
        with suppress(InputError):  # No work on this kata was recognised.
            plan = plan_class(download, Assignment(Path(), b"", "", [kata], True), [kata.id])
            works = (
                work for batch in plan.batches if batch[0].student for work in plan.works(batch)
            )
            attempts = [work[f"{kata.id}.py"] for work in works if f"{kata.id}.py" in work]
    if not (attempts := attempts or [each.read() for each in sorted(loose, key=lambda e: e.path)]):
        raise InputError(f"{download.name} has no students' solutions to learn from")
    return attempts


def learn_from(
    proposal: Proposal, accepted: Collection[str], attempts: Sequence[bytes]
) -> Asking[list[Cases]]:
    """Return the cases that each wrong attempt fails. This runs students' code: isolate it."""
    texts = dict.fromkeys(found.text for content in attempts if (found := decoded(content)))
    answers = evidence_for(proposal, ticked(proposal, accepted)).answers
    failures = yield from proposal.survey.failures(list(texts), answers, are_mutants=False)
    return [wrong for wrong in failures if wrong and len(wrong) < len(answers)]


def draft(
    proposal: Proposal, accepted: Collection[str] = (), learnt: Sequence[Cases] = ()
) -> Asking[Draft]:
    """Choose the mistakes. `accepted` has the `name` of each of the inputs that was ticked."""
    return (yield from draft_of(proposal, ticked(proposal, accepted), learnt))


def finish(
    drafted: Draft,
    names: Mapping[str, str | None] | None = None,
    there: Mapping[str, bytes] | None = None,
    order: int = 0,
) -> Asking[Made]:
    """Return the kata, checked.

    `names` gives a mistake a new name, or None to drop it. `there` has the files of the same kata
    as it was made before, whose edits are kept.
    """
    names = dict(names or {})
    kept = list(filter(None, (names.get(m.mistake.name, m.mistake.name) for m in drafted.mistakes)))
    if twice := [name for name in kept if kept.count(name) > 1]:
        raise InputError(say("two mistakes are named {name!r}", name=twice[0]))
    contents = replace(drafted.contents, rules=rules_of(drafted, names), order=order)
    notes = [*contents.proposal.notes, *drafted.notes]
    findings = yield from findings_of(contents.kata())
    # The whole check asks more of a mistake than the draft's trial did.
    if unfit := {each.mistake for each in findings.faults if isinstance(each, FaultOfAMistake)}:
        own = (each.mistake.name for each in drafted.mistakes)
        names |= {name: None for name in own if names.get(name, name) in unfit}
        contents = replace(contents, rules=rules_of(drafted, names))
        findings = yield from findings_of(contents.kata())
    if findings.faults and contents.starter:
        contents = replace(contents, starter="")
        notes.append(say("Your starter is not used: {fault}.", fault=findings.faults[0]))
        findings = yield from findings_of(contents.kata())
    if findings.faults:
        raise InputError(say("the kata would have a fault: {fault}", fault=findings.faults[0]))
    kata = contents.kata()
    record = {path: content.decode("latin-1") for path, content in kata.files.items()}
    if there:
        kata, edited = yield from with_edits(kata, there)
        notes += [say("Your edits are kept: {files}.", files=", ".join(edited))] if edited else []
    kata.files[AS_MADE] = json.dumps({"format": AS_MADE_FORMAT, "files": record}).encode()
    return Made(kata, notes)


def with_edits(kata: MadeKata, there: Mapping[str, bytes]) -> Asking[tuple[MadeKata, list[str]]]:
    before = as_made(kata.id, there)
    there = {path: there[path] for path in there if path != AS_MADE}
    edited = sorted(path for path in {*there, *before} if there.get(path) != before.get(path))
    edited = [path for path in edited if not is_clutter(path)]
    kata = MadeKata(kata.id, merged_files(before, there, kata.files))
    if edited and (faults := (yield from findings_of(kata)).faults):
        text = "with your edits of {files}, the kata would have a fault: {fault}"
        raise InputError(say(text, files=", ".join(edited), fault=faults[0]))
    return kata, edited


def as_made(kata_id: str, there: Mapping[str, bytes]) -> dict[str, bytes]:
    try:
        record = parse_json(there[AS_MADE])
        if record["format"] == AS_MADE_FORMAT:
            return {path: text.encode("latin-1") for path, text in record["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    text = "there is a kata {id} already, and no `{file}` to tell its edits by: choose another name"
    raise InputError(say(text, id=kata_id, file=AS_MADE))


def saved_katas(katas: Sequence[Kata], title: str = "My katas") -> bytes:
    """Return one file that `open_katas` reads, and that every command takes as its `--pack`."""
    return assignment_bytes(katas, title, with_solutions=True)


def open_katas(content: bytes, name: str) -> list[MadeKata]:
    assignment = read_assignment(content, name)
    if not assignment.shows_solutions:
        text = "{name} is an assignment that keeps its answers: open the katas it came from"
        raise InputError(say(text, name=name))
    return [MadeKata(kata.id, files_of(kata)) for kata in assignment.katas]


def overview_of(kata: Kata) -> Asking[Overview]:
    """Show any kata: which inputs count, its cases, and the cases that catch each mistake."""
    key = AnswerKey(lesson := lesson_of(kata))
    caught_by = yield from catchers(key)
    places = {case: place for place, case in enumerate(key.cases)}
    mistakes = [
        MistakeOverview(name, each.needs_test, [places[case] for case in caught_by.get(name, ())])
        for name, each in lesson.mistakes.items()
    ]
    inputs = list(lesson.exercise.inputs) or ["whatever the statement covers"]
    return Overview(inputs, list(case_texts(lesson, key.cases)), mistakes)


def case_texts(lesson: Lesson, cases: Sequence[str]) -> Iterator[str]:
    """A test is shown as what it asks of the solution, where that can be read out of it."""
    asked: dict[str, dict[int, list[str]]] = {}
    for file in lesson.exercise.tests:
        source = lesson.hidden_files[file].decode(errors="replace")
        source = f"{lesson.hidden_files.get(CONFTEST, b'').decode(errors='replace')}\n{source}"
        calls = Harvester(source, file, lesson.id, defined_in(lesson.solution)).examples()
        for example in runs_tested(source, file) if lesson.is_program else calls:
            asked.setdefault(example.test, {}).setdefault(example.row, []).append(example.case)
    rows = {test: iter(each.values()) for test, each in asked.items()}
    for case in cases:
        lines = next(rows.get(case.partition("[")[0], iter(())), None) if is_test(case) else None
        yield "\n".join(lines) if lines else case
