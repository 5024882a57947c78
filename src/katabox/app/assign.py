"""Making an assignment: which katas go in, whether they are fit, and what stays sealed."""

from collections.abc import Mapping, Sequence

from katabox.actions import action
from katabox.errors import InputError
from katabox.messages import say
from katabox.packs import BUILT_IN, Kata, Pack, find_kata
from katabox.packs.terms import Terms, checked_terms

CHOOSE_SOME = action(
    "choose the katas, with --katas ID,ID; `kata list` shows them", "tick at least one kata first"
)
CHECK_THE_PACK = action("Run `kata pack check`", "Tell whoever wrote it")


def chosen_katas(source: Pack, names: Sequence[str] | None) -> list[Kata]:
    """Return the katas in the order named, or with None all of a teacher's own pack.

    One of the source's wins over a built-in kata of the same id.
    """
    if names is None and source is not BUILT_IN:
        return source.katas
    if not names:
        raise InputError(say("{choose}", choose=CHOOSE_SOME))
    found = (find_kata(name.partition(":")[0], [source, BUILT_IN]) for name in names)
    return list({kata.id: kata for kata in found}.values())


def chosen_terms(
    source: Pack, names: Sequence[str] | None, catch: int | None, hints: str | None
) -> dict[str, Terms]:
    """A name may end in its task, as `bowling:test`. What is not given stays as in the source."""
    from katabox.packs.assignment import assigned_terms

    terms: dict[str, Terms] = {}
    for name in [kata.id for kata in source.katas] if names is None else names:
        (kata,), (_, colon, task) = chosen_katas(source, [name]), name.partition(":")
        old = assigned_terms(kata)
        new = checked_terms(
            task.lower() if colon else old.task,
            old.catch if catch is None else catch,
            hints or old.hints,
        )
        if terms.setdefault(kata.id, new) != new:
            raise InputError(f"{kata.id} is there with two tasks: an assignment has a kata once")
    return terms


def sealed_among(packs: Sequence[Pack]) -> Pack | None:
    """Making an assignment again must not be a way round its seal."""
    return next((pack for pack in packs if not pack.shows_solutions), None)


def make_assignment(
    katas: Sequence[Kata],
    title: str,
    *,
    with_solutions: bool,
    sources: Sequence[Pack],
    terms: Mapping[str, Terms] | None = None,
) -> bytes:
    """`sources` are the packs that the teacher has open, whose seals hold for the new one."""
    from katabox.packs.assignment import assignment_bytes

    if with_solutions and (sealed := sealed_among(sources)):
        raise InputError(
            f"the solutions in {sealed.title} are sealed: make it again from the pack itself"
        )
    if not title.strip():
        raise InputError("the assignment needs a title")
    assignment = assignment_bytes(katas, title, with_solutions=with_solutions, terms=terms)
    for kata in katas:
        check_usable(kata)
    return assignment


def check_usable(kata: Kata) -> None:
    """Find now what would otherwise stop every student's first check."""
    from katabox.packs.lesson import lesson_of

    _ = kata.summary  # Reading it checks all of kata.toml.
    lesson = lesson_of(kata)
    for mistake in (None, *lesson.mistakes):
        try:
            compile(lesson.source(mistake), "solution.py", "exec", dont_inherit=True)
        except (SyntaxError, InputError) as error:
            text = "the kata {kata} cannot be handed out: {error}. {mend}"
            raise InputError(say(text, kata=kata.id, error=error, mend=CHECK_THE_PACK)) from None
