"""Ways to tidy code that passes, each only where it cannot change what the code does."""

from contextlib import suppress

from katabox.feedback.report import Suggestion
from katabox.feedback.slips.files import TOO_TANGLED, File
from katabox.judge.source.encodings import in_utf8
from katabox.judge.source.sources import Sources
from katabox.packs.lesson import Lesson
from katabox.protocol.work import Work

from .leftovers import unreachable_lines, unused_names
from .repeats import repeated_expressions
from .truths import Truths

__all__ = ["suggestions"]

MOST_SUGGESTIONS = 3


def suggestions(lesson: Lesson, work: Work) -> list[Suggestion]:
    """Return at most three, of as many kinds as there are, in the order of their lines."""
    work = in_utf8(work)
    if lesson.code_file not in work:
        return []
    sources = Sources({lesson.code_file: work[lesson.code_file]})  # Parsing is most of the cost.
    if not sources.code:
        return []
    file = File(lesson.code_file, sources)
    truths = Truths(lesson, file)
    kinds: list[list[Suggestion]] = []
    with suppress(*TOO_TANGLED):
        kinds.append(list(truths.roundabout_returns()))
        kinds.append(list(truths.needless_comparisons()))
        kinds.append([*unused_names(lesson, file, work), *unreachable_lines(file)])
        kinds.append(list(repeated_expressions(file)))
    in_turn = [kind[rank] for rank in range(MOST_SUGGESTIONS) for kind in kinds if kind[rank:]]
    return sorted(in_turn[:MOST_SUGGESTIONS], key=lambda suggestion: suggestion.place)
