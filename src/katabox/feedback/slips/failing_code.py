"""The slip behind a call that went wrong on the learner's code."""

import ast
from collections.abc import Iterator

from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.names import names_defined_by, without_main_block
from katabox.judge.source.sources import Function, Sources, last_name
from katabox.messages import say
from katabox.packs.lesson import Lesson
from katabox.protocol.events import Traced
from katabox.protocol.facts import Cause, ErrorInfo, Place

from .conditions import condition_slips
from .programs import program_slips
from .runtime_errors import slip_in_error, with_values_alone
from .source_file import SourceFile, spans
from .statements import (
    dropped_values,
    early_returns,
    kept_nones,
    sign_slips,
    unraised_errors,
    unreturned,
)
from .wrong_types import Amounts, mismatch

UNCALLED = ("<function ", "<builtin_function_or_method>")
MAY_FOLLOW_FROM_A_SLIP = (Cause.ERROR, Cause.TOO_SLOW, Cause.RECURSION, Cause.MEMORY, Cause.FLOOD)


def slip_behind(
    lesson: Lesson, sources: Sources, ending: Traced, expected: str | None
) -> Slip | None:
    if twice := defined_twice(lesson, sources):
        return twice
    if ending.error_info:
        return behind_an_error(lesson, sources, ending.error_info)
    place = ending.returned_at
    if slip := next((s for s in unraised(sources) if s.place == place), None):
        return slip
    if ending.result == "None" and place and place.file in sources.trees:
        file = SourceFile(place.file, sources)
        if slip := unreturned(file, place.line) or next(kept_nones(file), None):
            return slip
    if place and (ending.result or "").startswith(UNCALLED):
        cause = say("This gives back a function itself, not its answer, because it is never run.")
        fix = say("Put brackets after its name, with whatever it needs in them.")
        return Slip(SlipKind.LOST_VALUE, cause, fix, place, sources.line_at(place))
    written = sorted(written_slips(lesson, sources), key=lambda slip: slip.place != place)
    # `x == 0 or 1` gives a number, but its type is not what went wrong.
    is_at_the_return = any(slip.place == place for slip in written)
    of_type = None if is_at_the_return else wrong_type(sources, expected, ending.result, place)
    return of_type or next(iter(written), None)


def unraised(sources: Sources) -> Iterator[Slip]:
    return (slip for name in sources.code for slip in unraised_errors(SourceFile(name, sources)))


def behind_an_error(lesson: Lesson, sources: Sources, error_info: ErrorInfo) -> Slip | None:
    if "should return None" in error_info.message and (slip := next(unraised(sources), None)):
        return slip
    place = error_info.place
    is_about_none = "NoneType" in error_info.message and place and place.file in sources.trees
    nones = kept_nones(SourceFile(place.file, sources)) if place and is_about_none else iter(())
    slip = next(nones, None) or slip_in_error(lesson, sources, error_info)
    written = written_slips(lesson, sources) if error_info.cause in MAY_FOLLOW_FROM_A_SLIP else []
    # In `x in (1 or 2)` and `total == 0`, the error only follows from the slip.
    causes = (s for s in written if s.place == place and leads_to(s, error_info))
    # In a program, the error comes lines after the `input()` that gave the text.
    is_about_text = lesson.is_program and error_info.error == "TypeError"
    of_text = (s for s in written if is_about_text and s.kind is SlipKind.WRONG_TYPE)
    slip = next(causes, None) or next(of_text, slip)
    return slip or with_values_alone(sources, error_info) or next(iter(written), None)


def leads_to(slip: Slip, error_info: ErrorInfo) -> bool:
    if slip.kind is SlipKind.ALWAYS_TRUE:
        return error_info.message.startswith("argument of type") and " in (" in slip.source
    is_unset = error_info.error in ("NameError", "UnboundLocalError")
    return is_unset and slip.source.replace(" ", "").startswith(f"{error_info.name}==")


def wrong_type(
    sources: Sources, wanted: str | None, got: str | None, place: Place | None
) -> Slip | None:
    found = mismatch(wanted, got)
    return found and Slip(SlipKind.WRONG_TYPE, *found, place, sources.line_at(place))


def written_slips(lesson: Lesson, sources: Sources) -> list[Slip]:
    """Return the slips that can be read in the functions that the kata may run."""
    files = sorted(sources.imported_from(lesson.code_file).intersection(sources.code))
    slips: list[Slip] = []
    for file in (SourceFile(name, sources) for name in files):
        amounts = Amounts(lesson, file)
        found = [*condition_slips(file, amounts.numbers), *amounts.compared_with_text()]
        found += [*sign_slips(file), *unraised_errors(file)]
        found += [*dropped_values(file), *kept_nones(file), *early_returns(file)]
        if lesson.is_program and file.name == lesson.code_file:  # All of it is run.
            slips += [*program_slips(file, ast.parse(lesson.solution)), *found]
            continue
        used = list(functions_in_use(lesson, file))
        slips += [slip for slip in found if any(spans(function, slip.place) for function in used)]
    return slips


def functions_in_use(lesson: Lesson, file: SourceFile) -> Iterator[Function]:
    """Yield those that the statement or some code names, or that Python calls by itself."""
    trees = [without_main_block(tree) for tree in file.sources.code.values()]
    named = {last_name(node) for tree in trees for node in ast.walk(tree)} | lesson.promised_words
    for function in file.every(ast.FunctionDef):
        if function.name in named or function.name.endswith("__"):
            yield function


def defined_twice(lesson: Lesson, sources: Sources) -> Slip | None:
    """Find a function of the kata's that a later one of the same name has replaced."""
    if lesson.code_file not in sources.code:
        return None
    file = SourceFile(lesson.code_file, sources)
    for body in (file.tree.body, *(kind.body for kind in file.every(ast.ClassDef))):
        first: dict[str, ast.stmt] = {}
        for node in body:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Name):
                first.pop(node.value.id, None)  # It lives on under another name.
            is_plain = isinstance(node, Function | ast.ClassDef) and not node.decorator_list
            for name in names_defined_by(node) if is_plain else []:
                if name in first:
                    cause = say(
                        "This `{name}` hides the one on line {line}.",
                        name=name,
                        line=first[name].lineno,
                    )
                    fix = say("Only the last one counts, so delete or rename one of them.")
                    return file.slip(node, SlipKind.HIDDEN_NAME, cause, fix)
                first[name] = node
    return None
