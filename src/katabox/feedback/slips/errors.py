"""What an error means, with the values that led to it."""

import ast
import builtins
import re

from katabox.feedback.phrases import counted
from katabox.feedback.report import Slip, SlipKind
from katabox.judge.source.sources import Sources, last_name
from katabox.packs.lesson import Lesson
from katabox.protocol.facts import Cause, ErrorInfo
from katabox.protocol.work import is_taken

from .classes import missing_method
from .files import quoted
from .meanings import MEANINGS
from .scenes import Scene
from .unknown_names import WHY_NONE, unknown_attribute, unknown_name, unset_variable
from .wrong_types import type_words

LOOK_CLOSER = "`kata try` shows how it got there."


def slip_in_error(lesson: Lesson, sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """Explain a breakpoint, or an error that the learner's code did not raise on purpose."""
    place = error_info.place
    if (place is None or place.file in sources.tests) and (
        slip := missing_method(sources, error_info)
    ):
        return slip
    if place is None or place.file not in sources.trees:
        return None
    scene = Scene(sources, error_info, place)
    if error_info.cause is Cause.DEBUGGER:
        name = "set_trace()" if "set_trace" in sources.line_at(place) else "breakpoint()"
        cause = f"`{name}` pauses the program for a debugger, which a check cannot use."
        fix = "Delete it. `kata try` shows each line and its values instead."
        return scene.slip(cause, fix, SlipKind.DEBUGGING)
    if error_info.cause not in (Cause.ERROR, Cause.NOT_IN_MODULE) or scene.is_raised_on_purpose:
        return None
    explain = SPECIALISTS.get(error_info.error, lambda scene, lesson: None)
    return hidden_module(scene) or explain(scene, lesson) or by_its_message(scene)


def by_its_message(scene: Scene) -> Slip | None:
    said = f"{scene.error_info.error}: {scene.error_info.message}"
    for pattern, (cause, fix) in MEANINGS.items():
        if found := re.search(pattern, said):
            groups = found.groupdict()
            words = {k: type_words(v) if k.startswith("type") else v for k, v in groups.items()}
            fix = WHY_NONE if "NoneType" in groups.values() else fix
            code = scene.named(ast.BinOp | ast.Compare | ast.Call | ast.Subscript)
            return scene.slip(cause.format(code=code, **words), fix.format(**words))
    return None


def with_values_alone(sources: Sources, error_info: ErrorInfo) -> Slip | None:
    """For an error that has no meaning of its own here."""
    if (
        error_info.cause is not Cause.ERROR
        or not error_info.place
        or error_info.place.file not in sources.code
    ):
        return None
    scene = Scene(sources, error_info, error_info.place)
    is_raised = any(node.lineno == error_info.place.line for node in scene.file.every(ast.Raise))
    if is_raised or not scene.values_told:
        return None
    return scene.slip("Python could not carry out this line.", LOOK_CLOSER)


def missing_position(scene: Scene, lesson: Lesson) -> Slip | None:
    node = scene.only(ast.Subscript)
    if "index out of range" not in scene.error_info.message or "pop" in scene.error_info.message:
        return None
    cause = f"{quoted(node) if node else 'This line'} asks for a position that is not there."
    value = scene.value_of(node.value) if node else None
    if value is None or value.length is None:
        return scene.slip(cause, "Positions start at 0, so the last is one less than the length.")
    if not value.length:
        return scene.slip(cause, f"`{value.name}` is empty, so check for that first.")
    size = counted(value.length, "character" if value.kind == "str" else "item")
    fix = f"Positions start at 0, so with {size} the last is {value.length - 1}."
    return scene.slip(cause, fix)


def not_a_function(scene: Scene, lesson: Lesson) -> Slip | None:
    found = re.match(r"'(\w+)' object is not (callable|subscriptable)", scene.error_info.message)
    if found and found[1] in ("function", "method", "builtin_function_or_method"):
        cause = f"{scene.named(ast.Subscript)} uses square brackets on a function."
        return scene.slip(cause, "Run a function with round brackets.", SlipKind.SPELLING)
    if not found or found[2] != "callable":
        return None
    if found[1] == "module":
        cause = f"Here `{lesson.id}` is the whole file, not the function that is in it."
        fix = f"Import it with `from {lesson.id} import {lesson.exercise.names[0]}`."
        return (
            scene.slip(cause, fix, SlipKind.HIDDEN_NAME)
            if lesson.id in scene.file.sources.line_at(scene.place)
            else None
        )
    calls = [node for node in scene.expressions if isinstance(node, ast.Call)]
    for call in calls:
        value, name = scene.value_of(call.func), last_name(call)
        functions = {*dir(builtins), *lesson.exercise.names}
        functions |= {function.name for function in scene.file.every(ast.FunctionDef)}
        if value and value.kind == found[1] and name in functions:
            cause = f"Your variable `{value.name}` ({value.text}) hides the function `{name}`."
            return scene.slip(cause, "Give the variable another name.", SlipKind.HIDDEN_NAME)
    cause = f"Round brackets straight after {type_words(found[1])} try to run it as a function."
    if found[1] in ("int", "float"):
        return scene.slip(
            cause, "To multiply, put `*` before the bracket. Or else delete the brackets."
        )
    return scene.slip(cause, "To pick an item, use square brackets. Or else delete the brackets.")


def hidden_module(scene: Scene) -> Slip | None:
    """Explain something missing from a standard module whose name the learner's file has."""
    found = re.search(r"(?:module|from) '(?:own )?(\w+)'", scene.error_info.message)
    if not (found and is_taken(found[1]) and f"{found[1]}.py" in scene.file.sources.work):
        return None
    cause = f"Your file {found[1]}.py hides Python's own `{found[1]}` module."
    return scene.slip(
        cause, "Rename your file, and mend the lines that import it.", SlipKind.HIDDEN_NAME
    )


SPECIALISTS = {
    "NameError": unknown_name,
    "UnboundLocalError": unset_variable,
    "AttributeError": unknown_attribute,
    "IndexError": missing_position,
    "TypeError": not_a_function,
}
