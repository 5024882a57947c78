"""Making an assignment: which katas go in, whether they are fit, and what stays sealed."""

from collections.abc import Sequence

from katabox.actions import action
from katabox.errors import InputError
from katabox.messages import say
from katabox.packs import BUILT_IN, Kata, Pack, find_kata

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
    found = (find_kata(name, [source, BUILT_IN]) for name in names)
    return list({kata.id: kata for kata in found}.values())


def sealed_among(packs: Sequence[Pack]) -> Pack | None:
    """Making an assignment again must not be a way round its seal."""
    return next((pack for pack in packs if not pack.shows_solutions), None)


def make_assignment(
    katas: Sequence[Kata], title: str, *, with_solutions: bool, sources: Sequence[Pack]
) -> bytes:
    """`sources` are the packs that the teacher has open, whose seals hold for the new one."""
    from katabox.packs.assignment import assignment_bytes

    if with_solutions and (sealed := sealed_among(sources)):
        raise InputError(
            f"the solutions in {sealed.title} are sealed: make it again from the pack itself"
        )
    if not title.strip():
        raise InputError("the assignment needs a title")
    assignment = assignment_bytes(katas, title, with_solutions=with_solutions)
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
