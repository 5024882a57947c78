"""What the teacher should hear about the choice of katas, before anything is graded."""

from collections.abc import Iterator, Sequence

from katabox.actions import action
from katabox.messages import say
from katabox.packs.terms import USUAL_TERMS

from .submissions.submission import Note, listed
from .submissions.uploads import CarriedAssignment

GIVE_IT = action("give it with --pack", "open it in step 2", "grade with it")
NO_ASSIGNMENT_FOR_SCORM = Note(
    say(
        "A SCORM report does not carry its assignment, and you gave none. So its tasks and its bar "
        "do not count, nor does a kata that nobody reached. To grade what you set, {give}.",
        give=GIVE_IT,
    ),
    is_doubt=True,
)


def on_carried(
    carried: Sequence[CarriedAssignment], graded: Sequence[str], *, are_chosen: bool
) -> Iterator[Note]:
    """The hand-ins' own assignment is never graded by, since a student can change it."""
    for title, terms in dict.fromkeys(carried):
        dropped = [kata for kata, _ in terms if kata not in graded and not are_chosen]
        has_terms = any(each != USUAL_TERMS for kata, each in terms if kata in graded)
        text = "The hand-ins carry the assignment {title!r}, and you gave none."
        text += " So the totals leave out {dropped}." if dropped else ""
        text += " So its tasks and its bar do not count." if has_terms else ""
        text += " To grade exactly what you set, {give}."
        told = say(text, title=title, dropped=listed(dropped, 20), give=GIVE_IT)
        yield Note(told, is_doubt=bool(dropped) or has_terms)
