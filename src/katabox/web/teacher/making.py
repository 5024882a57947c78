"""Making a kata as the page shows it: a recipe goes in, and the kata comes back with its review."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from katabox.app import make as making
from katabox.app.make import Draft, MadeKata, Proposal
from katabox.authoring.draft import NO_STATEMENT, with_teachers_names
from katabox.authoring.examples import call_in
from katabox.authoring.kata_files import edit_of, quoted, summary_of
from katabox.errors import InputError
from katabox.judge.asking import Asking
from katabox.messages import Message, code, from_markdown, joined, say
from katabox.packs.lesson import lesson_of
from katabox.plural import counted
from katabox.protocol.observations import Seen, is_test
from katabox.protocol.values import shortened

from ..calls import Batches, exposed, report_progress
from ..opening import rendered
from .downloads import Dropped, download_from
from .own_katas import STATEMENT, OwnKata, own_kata
from .recipes import Recipe

EXERCISES_KEPT = 3
SETTINGS = "kata.toml"  # A made one begins with its summary.
NO_TASK = say("Students are given only examples to go by. Press Edit, and say what the task is.")
ALL_DROPPED = say("You have dropped every mistake, so any test will pass.")


class ProposedInputs(NamedTuple):
    name: str  # What a recipe accepts them by.
    label: Message
    sentences: list[Message]
    oddest: list[Message]


class MistakeCard(NamedTuple):
    key: str  # What a recipe renames or drops it by.
    text: str  # Its name in Markdown.
    name: Message
    caught_by: Message


class Review(NamedTuple):
    counting: list[str]  # Which inputs count, in sentences.
    mistakes: list[MistakeCard]
    inputs: Sequence[ProposedInputs] = ()
    parameters: Sequence[str] = ()  # Those that an assumption may be about.
    notes: Sequence[Message] = ()
    is_open_to_change: bool = False  # Not until it has been made in this tab.


class Outcome(NamedTuple):
    recipe: Recipe
    kata: OwnKata
    review: Review


@dataclass
class Stages:
    """What is known of one exercise, so that a tick or a new name repeats only what follows it."""

    proposal: Proposal | None = None
    learnt: dict[str, list[list[str]]] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)


@lru_cache(EXERCISES_KEPT)
def stages_for(sources: str) -> Stages:
    return Stages()


def stages_of(recipe: Recipe) -> Stages:
    return stages_for(repr((recipe.exercise, recipe.options, recipe.kata_id)))


def proposal_of(recipe: Recipe) -> Asking[Proposal]:
    if not (stages := stages_of(recipe)).proposal:
        report_progress("Running your solution on its examples…")
        given = recipe.exercise, recipe.options, recipe.kata_id
        stages.proposal = yield from making.propose(*given)
    return stages.proposal


@exposed
def attempts_in(dropped: Dropped, kata: OwnKata) -> list[bytes]:
    download = download_from(dropped._replace(name=dropped.name or "what you chose"))
    return making.attempts_in(download, MadeKata(kata.id, kata.files))


@exposed
def learn(recipe: Recipe, attempts: list[bytes]) -> Batches:
    """Call this before `make` with the same attempts. They get workers that are then ended."""
    stages, key = stages_of(recipe), repr((recipe.accepted, attempts))

    def proposing() -> Asking[None]:
        yield from proposal_of(recipe)

    def learning() -> Asking[None]:
        proposal = yield from proposal_of(recipe)
        report_progress(f"Running {counted(len(attempts), 'solution')} by students…")
        learnt = yield from making.learn_from(proposal, recipe.accepted, attempts)
        stages.learnt[key] = list(map(sorted, learnt))

    return Batches([] if key in stages.learnt else [[proposing()], [learning()]])


@exposed
def make(
    recipe: Recipe, before: OwnKata | None, taken: list[str], attempts: list[bytes] | None = None
) -> Asking[Outcome]:
    """`before` is the kata as it was last made, and `taken` has the ids of the teacher's others."""
    stages, proposal = stages_of(recipe), (yield from proposal_of(recipe))
    if (kata_id := proposal.sources.id) in taken:
        raise InputError(say("another of your katas is `{id}`: give this one a name", id=kata_id))
    if attempts:
        recipe = recipe._replace(learnt=stages.learnt[repr((recipe.accepted, attempts))])
    if (key := repr((recipe.accepted, recipe.learnt))) not in stages.drafts:
        report_progress("Finding mistakes for students' tests to catch…")
        learnt = list(map(frozenset, recipe.learnt))
        stages.drafts[key] = yield from making.draft(proposal, recipe.accepted, learnt)
    report_progress("Checking the kata…")
    drafted = yield from with_renamed(recipe, stages.drafts[key])
    names = new_names(recipe, drafted)
    made = yield from making.finish(drafted, names, edited_files(recipe, before, proposal))
    is_edited = made.kata.text(STATEMENT) != drafted.contents.statement()
    notes = [NO_TASK] * (NO_STATEMENT in made.notes and not is_edited)
    notes += [ALL_DROPPED] * ({*names.values()} == {None})
    review = Review(
        [examples_in(drafted)],
        mistakes_in(drafted, names, made.kata),
        proposed_in(proposal),
        sorted({each.name for callee in proposal.callees for each in callee.parameters}),
        [*notes, *(note for note in made.notes if note is not NO_STATEMENT)],
        is_open_to_change=True,
    )
    return Outcome(recipe._replace(statement=None), own_kata(made.kata), review)


def edited_files(
    recipe: Recipe, before: OwnKata | None, proposal: Proposal
) -> dict[str, bytes] | None:
    """The summary that students see in their list of katas follows the statement."""
    if not before or recipe.statement is None:
        return before.files if before else None
    if not (statement := recipe.statement.strip()):
        return None
    summary = summary_of(replace(proposal, sources=replace(proposal.sources, statement=statement)))
    settings = before.files[SETTINGS].decode().partition("\n")[2]
    texts = {STATEMENT: f"{statement}\n", SETTINGS: f"summary = {quoted(summary)}\n{settings}"}
    return before.files | {path: text.encode() for path, text in texts.items()}


def with_renamed(recipe: Recipe, drafted: Draft) -> Asking[Draft]:
    """Bring back the mistakes that the teacher named, and that were not chosen this time."""
    chosen = {edit_of(each.mistake) for each in drafted.mistakes}
    names = recipe.tidy_names.items()
    others = {edit: name for edit, name in names if name and edit not in chosen}
    return (yield from with_teachers_names(drafted, others))


def new_names(recipe: Recipe, drafted: Draft) -> dict[str, str | None]:
    """Return each mistake's name, or None."""
    mistakes = (each.mistake for each in drafted.mistakes)
    return {each.name: recipe.tidy_names.get(edit_of(each), each.name) for each in mistakes}


def examples_in(drafted: Draft) -> str:
    tests = sum(map(is_test, drafted.examples))
    counts = {"test": tests, "example": len(drafted.examples) - tests}
    given = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"Your {given} always {'counts' if len(drafted.examples) == 1 else 'count'}."


def mistakes_in(drafted: Draft, names: dict[str, str | None], kata: MadeKata) -> list[MistakeCard]:
    """Those that the kata has, and those that the teacher dropped."""
    kept = lesson_of(kata).mistakes
    return [
        card_for(edit_of(mistake), name or mistake.name, drafted.caught_by[mistake.name])
        for mistake in (each.mistake for each in drafted.mistakes)
        if (name := names[mistake.name]) is None or name in kept
    ]


def card_for(key: str, name: str, caught_by: Sequence[str]) -> MistakeCard:
    return MistakeCard(key, name, from_markdown(name), plainest(caught_by))


def plainest(cases: Sequence[str]) -> Message:
    if not (case := min(cases, key=lambda case: (is_test(case), len(case)), default="")):
        return Message()
    if is_test(case):
        return say("Caught by your `{test}`", test=case.rpartition("::")[2])
    return say("Caught by `{case}`", case=shortened(case))


def proposed_in(proposal: Proposal) -> list[ProposedInputs]:
    label = "Let {count} count" if proposal.is_program else "Let {count} count for `{name}`"
    return [
        ProposedInputs(
            each.name,
            say(label, count=counted(len(each.answers), "more input"), name=each.name),
            [from_markdown(sentence).capitalised() + "." for sentence in each.sentences],
            [answered(case, each.answers[case].last, proposal) for case in each.oddest],
        )
        for each in proposal.inputs
    ]


def answered(case: str, seen: Seen, proposal: Proposal) -> Message:
    if not (proposal.is_program and (found := call_in(case))):
        return say("`{case}` gives `{seen}`", case=shortened(case), seen=shortened(str(seen)))
    typed = joined(map(code, found[1]), ", then ")
    return say("Typing {typed} prints `{seen}`", typed=typed, seen=shortened(str(seen.value)))


@exposed
def review_of(kata: OwnKata) -> Asking[Review]:
    """Show a kata that was opened from a file. Nothing in it is derived again."""
    inputs, cases, mistakes = yield from making.overview_of(MadeKata(kata.id, kata.files))
    caught = {each.name: [cases[place] for place in each.caught_by] for each in mistakes}
    return Review(inputs, [card_for(name, name, by) for name, by in caught.items()])


@exposed
def preview(statement: str) -> tuple[str, str]:
    """Return the title, and the rest as HTML."""
    return rendered(statement)
