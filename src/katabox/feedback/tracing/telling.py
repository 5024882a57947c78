"""What a followed call did, in words."""

from contextlib import suppress

from katabox.feedback.follow import Followed
from katabox.feedback.phrases import at_place, what_it_did
from katabox.feedback.report import Slip
from katabox.feedback.slips.files import TOO_TANGLED
from katabox.feedback.slips.in_code import slip_behind
from katabox.feedback.slips.misspelt import slip_in_syntax
from katabox.judge.code_problems import import_problem
from katabox.judge.source.sources import Sources
from katabox.packs import nearest
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause
from katabox.protocol.requests import FIRST_STEPS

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
    if is_right is False or (ending.error_info and not is_right):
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
    if ending.error_info is None:
        return ending.result
    has_raised = ending.has_loaded and ending.error_info.cause in ERRORS
    return what_it_did(ending.error_info) if has_raised else None


def why_it_ended(lesson: Lesson, ending: Traced, slip: Slip | None) -> str:
    error_info, explained = ending.error_info, slip.text if slip else ""
    if error_info is None:
        return explained
    place = at_place(error_info.place)
    if not ending.has_loaded:
        file = error_info.place.file if error_info.place else lesson.code_file
        said = import_problem(error_info, file).message
    elif error_info.error == "NameError" and error_info.name and error_info.place is None:
        near = nearest(error_info.name, set(lesson.exercise.names) - {error_info.name})
        guess = f"Did you mean {near}?" if near else "If it is text, put it in 'single quotes'."
        is_the_katas = error_info.name in lesson.exercise.names
        advice = "Define it." if is_the_katas else guess
        said = f"{lesson.code_file} has no `{error_info.name}`. {advice}"
    elif error_info.cause is Cause.UNWRITTEN:
        said = f"Your code is not written yet{place}."
    elif error_info.cause is Cause.TOO_SLOW:
        said = f"It was stopped{place}: it is in an endless loop, or very slow."
    else:
        said = "" if error_info.cause is Cause.ERROR else f"It {what_it_did(error_info)}{place}."
    return f"{said} {explained}".strip()
