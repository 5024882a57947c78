"""What a followed call did, in words."""

from contextlib import suppress

from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause
from katabox.protocol.requests import FIRST_STEPS

from ..code_problems import import_problem
from ..following import Followed
from ..report import Slip
from ..slips.files import TOO_TANGLED
from ..slips.in_code import slip_behind
from ..slips.misspelt import slip_in_syntax
from ..source.sources import Sources
from ..wording import at_place, what_it_did
from .expecting import Expectation
from .trace import Trace, steps_from

ERRORS = (Cause.ERROR, Cause.UNWRITTEN)
ONLY_THE_START = f"Only its first {FIRST_STEPS} steps are known."
BREAKPOINT = "It went past a breakpoint. Delete that line before you check your work."


def unreadable(lesson: Lesson, sources: Sources, call: str) -> Trace | None:
    """Return a trace of nothing, if the code cannot even be read."""
    file = lesson.code_file
    if file not in sources.work:
        return Trace(call, remark=f"{file} is missing. `kata start {lesson.id}` restores it.")
    for name in sorted(sources.imported_from(file).intersection(sources.unreadable)):
        slip = slip_in_syntax(sources, name)
        remark = f"Nothing can run. {slip.text if slip else sources.unreadable[name].message}"
        return Trace(call, remark=remark, slip=slip)
    return None


def told(
    lesson: Lesson,
    sources: Sources,
    call: str,
    run: Followed,
    expected: Expectation,
    is_right: bool | None,
) -> Trace:
    ending, slip = run.ending, None
    steps = steps_from(run.steps, sources)
    if is_right is False or (ending.trouble and not is_right):
        with suppress(*TOO_TANGLED):
            slip = slip_behind(lesson, sources, ending, expected.text)
    remarks = [why_it_ended(lesson, ending, slip), BREAKPOINT * ending.met_a_breakpoint]
    remarks += [ONLY_THE_START] if run.was_killed and len(steps) >= FIRST_STEPS else []
    remark = " ".join(filter(None, [*remarks, expected.remark]))
    printed = ending.printed or "\n".join(step.printed for step in steps if step.printed)[:600]
    result = result_of(ending)
    return Trace(
        call, "", steps, ending.steps, printed, result, expected.text, is_right, remark, slip
    )


def result_of(ending: Traced) -> str | None:
    if ending.trouble is None:
        return ending.result
    has_raised = ending.has_loaded and ending.trouble.cause in ERRORS
    return what_it_did(ending.trouble) if has_raised else None


def why_it_ended(lesson: Lesson, ending: Traced, slip: Slip | None) -> str:
    trouble, explained = ending.trouble, slip.text if slip else ""
    if trouble is None:
        return explained
    place = at_place(trouble.place)
    if not ending.has_loaded:
        file = trouble.place.file if trouble.place else lesson.code_file
        said = import_problem(trouble, file).message
    elif trouble.error == "NameError" and trouble.name and trouble.place is None:
        near = nearest(trouble.name, set(lesson.exercise.names) - {trouble.name})
        guess = f"Did you mean {near}?" if near else "If it is text, put it in 'single quotes'."
        is_the_katas = trouble.name in lesson.exercise.names
        said = (
            f"{lesson.code_file} has no `{trouble.name}`. {'Define it.' if is_the_katas else guess}"
        )
    elif trouble.cause is Cause.UNWRITTEN:
        said = f"Your code is not written yet{place}."
    elif trouble.cause is Cause.TOO_SLOW:
        said = f"It was stopped{place}: it is in an endless loop, or very slow."
    else:
        said = "" if trouble.cause is Cause.ERROR else f"It {what_it_did(trouble)}{place}."
    return f"{said} {explained}".strip()
