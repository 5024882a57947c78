"""Making katas from the exercises that a teacher has, on files in memory.

For each of `exercises_in(files)`: `propose`, let the teacher tick its inputs, `learn_from` a class
if there is one, `draft`, let them rename or drop its mistakes, and `finish`. A runner drives each
of those four. InputError says why an exercise cannot be made a kata, and nothing is written here.
"""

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
    with_teachers_names,
    without_unsteady_inputs,
)
from katabox.authoring.examples import defined_in
from katabox.authoring.gathering import NoExamplesError, Options
from katabox.authoring.harvest import Harvester
from katabox.authoring.inputs import Inputs
from katabox.authoring.kata_files import Contents, MadeKata
from katabox.authoring.merge import (
    AS_MADE,
    AsMade,
    Names,
    as_made,
    merged_files,
    renamed_in,
    without_mistakes,
)
from katabox.authoring.mistakes import Cases
from katabox.authoring.pack_check import FaultOfAMistake, findings_of
from katabox.authoring.proposal import Proposal, proposal_for
from katabox.authoring.runs import runs_tested
from katabox.authoring.sources import ExerciseFolder, exercises_in, is_a_test, read_sources
from katabox.classroom.plan import plan_class
from katabox.classroom.submissions.downloads import Download
from katabox.errors import InputError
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
    "AS_MADE",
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
    before = as_made(drafted.contents.proposal.sources.id, there) if there else AsMade({}, {})
    kata, notes = yield from checked(drafted, names or {}, before.names, order)
    files = {path: content for path, content in (there or {}).items() if path != AS_MADE}
    edited = sorted(p for p in {*files, *before.files} if files.get(p) != before.files.get(p))
    made, theirs = (each.get("exercise.py", b"") for each in (before.files, files))
    if theirs and made != kata.files["exercise.py"] and (renamed := renamed_in(made, theirs)):
        # The mistakes have moved between rules, so these edits cannot be found again as lines.
        before = AsMade(without_mistakes(before.files, renamed), {**before.names, **renamed})
        files = without_mistakes(files, renamed)
        kata, notes = yield from checked(drafted, names or {}, before.names, order)
    record = AsMade(kata.files, before.names).written()
    kata = MadeKata(kata.id, merged_files(before.files, files, kata.files))
    if told := ", ".join(path for path in edited if not is_clutter(path)):
        if faults := (yield from findings_of(kata)).faults:
            text = "with your edits of {files}, the kata would have a fault: {fault}"
            raise InputError(say(text, files=told, fault=faults[0]))
        notes.append(say("Your edits are kept: {files}.", files=told))
    kata.files[AS_MADE] = record
    return Made(kata, notes)


def checked(
    drafted: Draft, names: Mapping[str, str | None], earlier: Names, order: int
) -> Asking[Made]:
    """Return the kata without whatever its check finds unfit: a mistake, or the given starter."""
    drafted = yield from with_teachers_names(drafted, earlier)
    names = {m.mistake.name: names.get(m.mistake.name, m.mistake.name) for m in drafted.mistakes}
    if twice := [name for name in names.values() if name and [*names.values()].count(name) > 1]:
        raise InputError(say("two mistakes are named {name!r}", name=twice[0]))
    contents = replace(drafted.contents, rules=rules_of(drafted, names), order=order)
    notes = [*contents.proposal.notes, *drafted.notes]
    faults = (yield from findings_of(contents.kata())).faults
    while unfit := {each.mistake for each in faults if isinstance(each, FaultOfAMistake)}:
        names = {old: None if new in unfit else new for old, new in names.items()}
        contents = replace(contents, rules=rules_of(drafted, names))
        faults = (yield from findings_of(contents.kata())).faults
    if faults and contents.starter:
        plain = replace(drafted, contents=replace(drafted.contents, starter=""))
        kata, notes = yield from checked(plain, names, {}, order)
        return Made(kata, [*notes, say("Your starter is not used: {fault}.", fault=faults[0])])
    if faults:
        raise InputError(say("the kata would have a fault: {fault}", fault=faults[0]))
    return Made(contents.kata(), notes)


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
